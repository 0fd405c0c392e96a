#include <ctime>

int main() {
  std::time_t stop = std::time(nullptr) + 30;
  while (std::time(nullptr) < stop) continue;
}
