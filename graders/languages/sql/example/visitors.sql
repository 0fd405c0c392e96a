CREATE TABLE visitors (name TEXT NOT NULL, age INTEGER NOT NULL);
INSERT INTO visitors VALUES ('Ada', 40), ('Bo', 10), ('Cy', 40), ('Di', 25);
