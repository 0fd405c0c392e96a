// The `main` of a GoogleTest suite. It shows each test as it starts, and then how it went.
#include <fstream>
#include <gtest/gtest.h>
#include <string>

#include "goldstar.hpp"

extern "C" void (*goldstar_end_if_leaked)(void);

namespace {

class Listener : public testing::EmptyTestEventListener {
  static void open(const testing::TestInfo &test) {
    goldstar_open((std::string(test.test_suite_name()) + "." + test.name()).c_str());
  }

  void OnTestStart(const testing::TestInfo &test) override {
    open(test);
    goldstar_string("started");
    goldstar_close();
  }

  void OnTestEnd(const testing::TestInfo &test) override {
    const testing::TestResult &result = *test.result();
    if (result.Passed() && goldstar_end_if_leaked) goldstar_end_if_leaked();
    open(test);
    if (result.Failed()) write_failure(result);
    else goldstar_raw(result.Skipped() ? "\"skipped\"" : "true");
    goldstar_close();
    // What a failed test lost, perhaps by returning early, must not be charged to the next.
    if (result.Failed() && goldstar_end_if_leaked) goldstar_end_if_leaked();
  }

  static void write_failure(const testing::TestResult &result) {
    int at = 0;
    while (!result.GetTestPartResult(at).failed()) at++;
    goldstar_raw("{\"$thrown\":\"Failure\",\"parents\":[],\"message\":");
    goldstar_string(result.GetTestPartResult(at).summary());
    goldstar_raw("}");
  }
};

} // namespace

int main(int count, char **args) {
  testing::InitGoogleTest(&count, args);
  std::string skipped;
  std::getline(std::ifstream("../support/skip"), skipped);
  testing::GTEST_FLAG(filter) = "*-" + skipped;
  testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Listener);
  int status = RUN_ALL_TESTS();
  goldstar_end();
  return status;
}
