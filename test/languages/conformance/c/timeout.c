#include <time.h>

int main(void) {
  time_t stop = time(NULL) + 30;
  while (time(NULL) < stop) continue;
  return 0;
}
