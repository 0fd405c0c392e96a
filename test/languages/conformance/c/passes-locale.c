#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  char line[80];
  setlocale(LC_ALL, "");
  printf("%.1f café %d\n", 1.5, (int)mbstowcs(NULL, fgets(line, sizeof line, stdin), 0) - 1);
  return 0;
}
