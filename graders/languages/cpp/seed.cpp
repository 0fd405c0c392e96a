// Linked in when a check has a seed and the program uses <random>. Its engines are all in headers, so it is their
// seeds that are replaced: random_device counts on from the check's seed, and so do the clocks.
#include <cstdlib>
#include <ctime>

namespace {

const long long BILLION = 1000000000;
const long long SOME_MOMENT = 1700000000;

unsigned long long seed() { return std::strtoll(std::getenv("GOLDSTAR_SEED"), nullptr, 10); }

// It stands still for a tenth of a second at a time, so that a seed is the same though the clock was read before.
long long nanoseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  static const timespec first = now;
  long long passed = (now.tv_sec - first.tv_sec) * BILLION + now.tv_nsec - first.tv_nsec;
  return (SOME_MOMENT + seed() % 100000000) * BILLION + passed - passed % (BILLION / 10);
}

} // namespace

extern "C" {

std::time_t __wrap_time(std::time_t *into) {
  std::time_t now = nanoseconds() / BILLION;
  return into ? *into = now : now;
}

// std::chrono::system_clock::now, std::chrono::steady_clock::now and std::random_device's source, in libstdc++.
long long __wrap__ZNSt6chrono3_V212system_clock3nowEv() { return nanoseconds(); }
long long __wrap__ZNSt6chrono3_V212steady_clock3nowEv() { return nanoseconds(); }

unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *) {
  static unsigned long long state = seed();
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 32;
}
}
