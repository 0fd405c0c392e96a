#include <stdio.h>

#include "brackets.h"

int main(int argc, char *argv[])
{
    char line[MAX_LENGTH + sizeof "\n"]; /* room for the newline and the '\0' */
    int status = 0;

    if (argc != 1) {
        fprintf(stderr, "usage: %s < FILE\n", *argv);
        return 2;
    }
    for (int number = 1; fgets(line, sizeof line, stdin) != NULL; number++) {
        int at = first_error(line);
        if (at == -1) {
            printf("line %d: ok\n", number);
        } else {
            printf("line %d: unmatched %c at column %d\n", number, line[at], at + 1);
            status = 1;
        }
    }
    return status;
}
