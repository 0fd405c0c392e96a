#include <stdio.h>

int down(int n) { return n > 50000000 ? 0 : down(n + 1) + 1; }

int main(void) {
  down(0);
  return 0;
}
