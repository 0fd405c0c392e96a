SELECT price FROM prices WHERE item = ?;
