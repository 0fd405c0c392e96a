// The `main` of a doctest suite. It also holds doctest's own code.
#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS
#include "goldstar-framework.h"

#include <algorithm>

#include "outcomes.hpp"

namespace {

using namespace doctest;

struct Reporter : IReporter {
  const std::vector<std::string> finished = outcomes::finished();
  std::string label, first_failure;

  explicit Reporter(const ContextOptions &) {}

  void test_case_start(const TestCaseData &test) override {
    const std::string name = (*test.m_test_suite ? std::string(test.m_test_suite) + " > " : "") + test.m_name;
    do label = outcomes::label_for(name);
    while (std::count(finished.begin(), finished.end(), label));
    first_failure.clear();
    outcomes::started(label);
  }

  void test_case_end(const CurrentTestCaseStats &stats) override {
    const int excused = TestCaseFailureReason::ShouldHaveFailedAndDid | TestCaseFailureReason::CouldHaveFailedAndDid |
                        TestCaseFailureReason::FailedExactlyNumTimes;
    if (stats.failure_flags == 0 || (stats.failure_flags & excused)) outcomes::passed(label);
    else outcomes::failed(label, first_failure);
  }

  void log_assert(const AssertData &data) override {
    if (!data.m_failed || (data.m_at & assertType::is_warn)) return;
    const std::string written = std::string(assertString(data.m_at)) + "( " + data.m_expr + " )";
    if (data.m_threw) note(written + "\nthrew an exception: " + data.m_exception.c_str());
    else note(written + (data.m_decomp.size() ? std::string("\nwith ") + data.m_decomp.c_str() : "\nthrew nothing"));
  }

  void log_message(const MessageData &data) override {
    if (!(data.m_severity & assertType::is_warn)) note(data.m_string.c_str());
  }

  void test_case_exception(const TestCaseException &thrown) override {
    note(std::string("threw an exception: ") + thrown.error_string.c_str());
  }

  void note(const std::string &failure) {
    if (first_failure.empty()) first_failure = failure;
  }

  void report_query(const QueryData &) override {}
  void test_run_start() override {}
  void test_run_end(const TestRunStats &) override {}
  void test_case_reenter(const TestCaseData &) override {}
  void test_case_skipped(const TestCaseData &) override {}
  void subcase_start(const SubcaseSignature &) override {}
  void subcase_end() override {}
};

DOCTEST_REGISTER_REPORTER("goldstar", 0, Reporter);

} // namespace

int main() {
  Context context;
  context.setOption("reporters", "goldstar");
  context.setOption("no-breaks", true);
  // Tests run in the same order in every process, so those that are finished come first.
  context.setOption("first", static_cast<int>(outcomes::finished().size()) + 1);
  context.run();
  goldstar_end();
}
