#include <stdio.h>

int main(int count, char **args) {
  FILE *out = fopen("out.txt", "a");
  for (int at = 1; at < count; at++) fprintf(out, at > 1 ? "|%s" : "%s", args[at]);
  fputs("done\n", stderr);
  return 3;
}
