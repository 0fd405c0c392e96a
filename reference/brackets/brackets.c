#include "brackets.h"

/* The bracket that closes this one, or '\0' if it opens nothing. */
static char closer_of(char c)
{
    switch (c) {
    case '(':
        return ')';
    case '[':
        return ']';
    case '{':
        return '}';
    default:
        return '\0';
    }
}

int first_error(const char *text)
{
    int open[MAX_LENGTH]; /* a stack: where each bracket that is still open stands */
    int depth = 0;

    for (int at = 0; text[at] != '\0'; at++) {
        char c = text[at];
        if (closer_of(c) != '\0') {
            open[depth++] = at;
        } else if (c == ')' || c == ']' || c == '}') {
            if (depth == 0 || closer_of(text[open[depth - 1]]) != c) {
                return at;
            }
            depth--;
        }
    }
    return depth == 0 ? -1 : open[depth - 1];
}
