// The `main` of a GoogleTest suite.
#include <gtest/gtest.h>

#include "outcomes.hpp"

namespace {

class Listener : public testing::EmptyTestEventListener {
  static std::string label_of(const testing::TestInfo &test) {
    return std::string(test.test_suite_name()) + "." + test.name();
  }

  void OnTestStart(const testing::TestInfo &test) override { outcomes::started(label_of(test)); }

  void OnTestEnd(const testing::TestInfo &test) override {
    const testing::TestResult &result = *test.result();
    if (result.Passed()) return outcomes::passed(label_of(test));
    if (!result.Failed()) return outcomes::skipped(label_of(test));
    int at = 0;
    while (!result.GetTestPartResult(at).failed()) at++;
    outcomes::failed(label_of(test), result.GetTestPartResult(at).summary());
  }
};

} // namespace

int main(int count, char **args) {
  testing::InitGoogleTest(&count, args);
  std::string filter = "*-";
  for (const std::string &label : outcomes::finished()) filter += label + ":";
  testing::GTEST_FLAG(filter) = filter;
  testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Listener);
  int status = RUN_ALL_TESTS();
  goldstar_end();
  return status;
}
