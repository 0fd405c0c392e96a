#include <stdio.h>

int main(void) {
  char line[80];
  fputs(fgets(line, sizeof line, fopen("/dev/stdin", "r")), stdout);
  return 0;
}
