SELECT name FROM authors WHERE id NOT IN (SELECT author FROM books WHERE year > 2015);
