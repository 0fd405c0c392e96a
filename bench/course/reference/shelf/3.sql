SELECT title, pages FROM books WHERE pages > 580 ORDER BY pages DESC;
