#include <stdio.h>
#include <unistd.h>

int main(void) {
  fwrite("\xe0\x00\xc3", 1, 3, stdout);
  fflush(stdout);
  usleep(20000);
  putchar(0xa9);
  return 0;
}
