SELECT name,
FROM members;
