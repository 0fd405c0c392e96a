SELECT name, CASE WHEN age < 18 THEN 5 ELSE 9 END AS price
FROM visitors
ORDER BY age;
