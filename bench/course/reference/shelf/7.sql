SELECT name, count(books.id) FROM authors LEFT JOIN books ON author = authors.id GROUP BY authors.id ORDER BY 2;
