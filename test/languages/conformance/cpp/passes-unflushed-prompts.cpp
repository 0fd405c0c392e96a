#include <iostream>
#include <string>

int main() {
  std::cin.tie(nullptr);
  std::string name;
  std::cout << "Name? ";
  while (std::cin >> name && name != "stop") std::cout << "Hi " << name << "\nName? ";
}
