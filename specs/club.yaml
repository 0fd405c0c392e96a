# A SQL assignment: three queries, a change to the data, and a new table.
id: club
title: The running club
language: sql
files: [cities.sql, ranked.sql, short.sql, tidy.sql, badges.sql]
total: 20
database: [tables.sql, club.sql] # hidden checks fill the same tables with other rows

rubric:
  - id: cities
    title: The cities of recent members
    points: 3
    checks:
      - id: given
        title: On the given database
        hint: Each city comes once, and NULL is no city.
        query: cities.sql
      - { id: other, title: On another club, hidden: true, database: [tables.sql, other-club.sql], query: cities.sql }

  - id: ranked
    title: Members by races finished
    points: 5
    checks:
      - id: given
        title: On the given database
        hint: A member who has finished no race is listed with 0.
        query: ranked.sql # members who tie may come in any order
      - { id: other, title: On another club, hidden: true, database: [tables.sql, other-club.sql], query: ranked.sql }

  - id: short
    title: Members who keep to short races
    points: 4
    checks:
      - { id: given, title: On the given database, query: short.sql }
      - { id: other, title: On another club, hidden: true, database: [tables.sql, other-club.sql], query: short.sql }
      - id: subquery
        title: Uses a subquery
        weight: 2
        requires: given
        source: { files: short.sql, must: [{ uses: subquery }] }

  - id: tidy
    title: Removes old entries that have no time
    points: 4
    checks:
      - { id: given, title: On the given database, query: tidy.sql } # judged by the tables that it leaves
      - { id: other, title: On another club, hidden: true, database: [tables.sql, other-club.sql], query: tidy.sql }

  - id: badges
    title: The table of badges
    points: 4
    checks:
      - id: columns
        title: Has the columns, with their types
        query: { file: badges.sql, judge: [columns, types] }
      - id: keys
        title: Has the keys
        query: { file: badges.sql, judge: [primary-key, foreign-keys] }
      - id: default
        title: A badge starts at level 1
        query:
          file: badges.sql
          after: |
            INSERT INTO badges (member_id, name) VALUES (1, 'Early bird');
            SELECT level FROM badges;
      - id: levels
        title: Takes only the levels 1 to 3
        query:
          file: badges.sql
          after: |
            INSERT INTO badges (member_id, name, level) VALUES (1, 'Hills', 1), (2, 'Hills', 3);
            INSERT INTO badges (member_id, name, level) VALUES (3, 'Hills', 0);
            INSERT INTO badges (member_id, name, level) VALUES (4, 'Hills', 4);
            INSERT INTO badges (member_id, name, level) VALUES (5, 'Hills', NULL);
