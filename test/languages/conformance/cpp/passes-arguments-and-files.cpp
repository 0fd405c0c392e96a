#include <fstream>
#include <iostream>

int main(int count, char **args) {
  std::ofstream out("out.txt", std::ios::app);
  for (int at = 1; at < count; at++) out << (at > 1 ? "|" : "") << args[at];
  std::cerr << "done\n";
  return 3;
}
