CREATE TABLE badges (
  member_id INTEGER REFERENCES members (id),
  name TEXT,
  level INTEGER NOT NULL DEFAULT 1 CHECK (level BETWEEN 1 AND 3),
  PRIMARY KEY (member_id, name)
);
