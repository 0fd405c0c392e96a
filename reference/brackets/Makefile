CFLAGS = -std=c11 -Wall -Wextra

brackets: main.c brackets.c brackets.h
	$(CC) $(CFLAGS) -o $@ main.c brackets.c
