#include <chrono>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <random>

int main() {
  std::srand(std::time(nullptr));
  std::mt19937 from_device(std::random_device{}());
  std::default_random_engine from_clock(std::chrono::system_clock::now().time_since_epoch().count());
  std::cout << std::rand() << " " << from_device() << " " << from_clock() << "\n";
}
