// What the `main` of each framework shares: it shows each test as it starts, and then how it went.
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "../goldstar.hpp"

extern "C" void (*goldstar_end_if_leaked)(void);
extern "C" void goldstar_report(const char *format, ...);

/** Takes the place of code that could not be built. c/partial-suite.ts knows why, by the number. */
extern "C" void goldstar_unbuilt(int number) {
  goldstar_report("unbuilt %d", number);
  std::_Exit(1);
}

namespace outcomes {

/** The labels of the tests that an earlier process has finished, in order. */
inline std::vector<std::string> finished() {
  std::vector<std::string> labels;
  std::ifstream file("../support/skip");
  for (std::string label; std::getline(file, label, '\0');) labels.push_back(label);
  return labels;
}

/** Two tests may have one name. */
inline std::string label_for(const std::string &name) {
  static std::map<std::string, int> seen;
  int count = ++seen[name];
  return count == 1 ? name : name + " (" + std::to_string(count) + ")";
}

inline void show(const std::string &label, const char *json) {
  goldstar_open(label.c_str());
  goldstar_raw(json);
  goldstar_close();
}

inline void started(const std::string &label) { show(label, "\"started\""); }

inline void skipped(const std::string &label) { show(label, "\"skipped\""); }

inline void passed(const std::string &label) {
  if (goldstar_end_if_leaked) goldstar_end_if_leaked();
  show(label, "true");
}

inline void failed(const std::string &label, const std::string &message) {
  goldstar_open(label.c_str());
  goldstar_raw("{\"$thrown\":\"Failure\",\"parents\":[],\"message\":");
  goldstar_string(message.c_str());
  goldstar_raw("}");
  goldstar_close();
  // What a failed test lost, perhaps by returning early, must not be charged to the next.
  if (goldstar_end_if_leaked) goldstar_end_if_leaked();
}

} // namespace outcomes
