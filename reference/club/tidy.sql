DELETE FROM entries
WHERE minutes IS NULL
  AND race_id IN (SELECT id FROM races WHERE held < '2025-01-01');
