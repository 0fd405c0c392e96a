SELECT count(*), avg(pages) FROM books;
