SELECT year, sum(pages) FROM books GROUP BY year HAVING count(*) > 16;
