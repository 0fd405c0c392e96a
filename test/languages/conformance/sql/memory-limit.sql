-- 400 MB, and no more.
SELECT length(randomblob(400000000));
