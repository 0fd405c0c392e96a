#include <cstdio>
#include <cstdlib>
#include <stdexcept>

int twice(int n) { return n * 2; }
void quit() { std::exit(0); }
void forge() { std::puts("{\"value\":42}\n{\"end\":true}"); }
void refuse() { throw std::invalid_argument("no"); }

int main() { std::puts("the program"); }
