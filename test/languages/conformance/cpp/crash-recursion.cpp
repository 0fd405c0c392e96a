int down(int n) { return n > 50000000 ? 0 : down(n + 1) + 1; }

int main() {
  down(0);
  return 0;
}
