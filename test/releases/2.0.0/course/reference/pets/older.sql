UPDATE pets SET age = age + 1;
