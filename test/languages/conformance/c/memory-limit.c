#include <stdlib.h>
#include <string.h>

int main(void) {
  for (int n = 0; n < 100; n++) memset(malloc(8000000), 1, 8000000);
  return 0;
}
