SELECT name, title FROM authors JOIN books ON author = authors.id WHERE year = 2001;
