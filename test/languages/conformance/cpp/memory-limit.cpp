#include <vector>

int main() {
  std::vector<std::vector<char>> kept;
  for (int n = 0; n < 100; n++) kept.emplace_back(8000000, 1);
}
