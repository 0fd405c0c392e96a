CREATE TABLE visitors (name TEXT NOT NULL, age INTEGER NOT NULL);
INSERT INTO visitors VALUES ('Ed', 18), ('Flo', 70), ('Gus', 17);
