#include <stdio.h>
#include <stdlib.h>

int twice(int n) { return n * 2; }
void quit(void) { exit(0); }
void forge(void) { puts("{\"value\":42}\n{\"end\":true}"); }

int main(void) {
  puts("the program");
  return 0;
}
