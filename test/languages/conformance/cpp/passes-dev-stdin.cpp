#include <fstream>
#include <iostream>
#include <string>

int main() {
  std::ifstream input("/dev/stdin");
  std::string line;
  std::getline(input, line);
  std::cout << line << "\n";
}
