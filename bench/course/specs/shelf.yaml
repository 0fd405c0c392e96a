# Ten queries on 1,100 rows.
id: shelf
language: sql
files: [1.sql, 2.sql, 3.sql, 4.sql, 5.sql, 6.sql, 7.sql, 8.sql, 9.sql, 10.sql]
database: shelf.sql

rubric:
  - id: queries
    points: 10
    checks:
      - id: query
        query: "{{n}}.sql"
        cases: [{ n: 1 }, { n: 2 }, { n: 3 }, { n: 4 }, { n: 5 }, { n: 6 }, { n: 7 }, { n: 8 }, { n: 9 }, { n: 10 }]
