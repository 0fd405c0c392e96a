const stop = Date.now() + 30_000;
while (Date.now() < stop);
