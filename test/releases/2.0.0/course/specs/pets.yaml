id: pets
language: sql
files: [ages.sql, older.sql]
database: pets.sql
rubric:
  - { id: ages, points: 1, checks: [{ id: rows, query: ages.sql }] }
  - { id: older, points: 1, checks: [{ id: tables, query: older.sql }] }
