#include <iostream>

int main() {
  int number;
  for (int n = 0; n < 1000000 && !(std::cin >> number); n++) std::cout << "Try again" << std::endl;
}
