SELECT name, age FROM pets ORDER BY age;
