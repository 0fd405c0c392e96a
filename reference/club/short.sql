SELECT name
FROM members
WHERE id NOT IN (
  SELECT member_id
  FROM entries
  JOIN races ON races.id = entries.race_id
  WHERE km >= 10
);
