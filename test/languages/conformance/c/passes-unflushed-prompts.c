#include <stdio.h>
#include <string.h>

int main(void) {
  char name[80];
  printf("Name? ");
  while (scanf("%79s", name) == 1 && strcmp(name, "stop") != 0) printf("Hi %s\nName? ", name);
  return 0;
}
