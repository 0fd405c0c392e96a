#include <stdio.h>

int main(void) {
  int number;
  for (int n = 0; n < 1000000 && scanf("%d", &number) != 1; n++) puts("Try again");
  return 0;
}
