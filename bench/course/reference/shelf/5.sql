SELECT country, count(*) FROM authors GROUP BY country;
