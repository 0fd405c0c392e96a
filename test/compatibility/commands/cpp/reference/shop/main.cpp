#include <cstdio>

int main() {
  int price =
#include "tea.inc"
      ;
  if (std::getchar() == 'c') std::fscanf(std::fopen("cake.dat", "r"), "%d", &price);
  std::printf("%d\n", price);
}
