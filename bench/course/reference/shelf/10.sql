SELECT title FROM books ORDER BY pages DESC, title LIMIT 10;
