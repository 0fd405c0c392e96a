#include <iostream>
#include <unistd.h>

int main() {
  std::cout.write("\xe0\x00\xc3", 3).flush();
  usleep(20000);
  std::cout << '\xa9';
}
