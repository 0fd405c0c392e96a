SELECT name,
FROM owners;
