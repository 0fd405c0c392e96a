SELECT title FROM books WHERE year = 1990;
