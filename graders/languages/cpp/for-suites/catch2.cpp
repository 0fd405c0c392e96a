// The `main` of a Catch2 suite, of version 2 or 3. It also holds all of Catch2 that is not in a library.
#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#define CATCH_AMALGAMATED_CUSTOM_MAIN
#include "goldstar-framework.h"
#if __has_include("catch_amalgamated.cpp")
#include "catch_amalgamated.cpp"
#endif

#include <algorithm>

#include "outcomes.hpp"

namespace {

std::string first_failure;

void note(const Catch::AssertionStats &stats) {
  const Catch::AssertionResult &result = stats.assertionResult;
  if (result.isOk() || !first_failure.empty()) return;
  if (result.hasExpression()) first_failure = result.getExpressionInMacro();
  if (result.hasExpandedExpression()) first_failure += "\nwith " + result.getExpandedExpression();
  if (result.getResultType() == Catch::ResultWas::ThrewException) first_failure += "\nthrew an exception:";
  if (result.getResultType() == Catch::ResultWas::DidntThrowException) first_failure += "\nthrew nothing";
  for (const Catch::MessageInfo &info : stats.infoMessages) first_failure += "\n" + info.message;
  first_failure.erase(0, first_failure.find_first_not_of('\n'));
}

#if CATCH_VERSION_MAJOR >= 3
struct Reporter : Catch::EventListenerBase {
  using EventListenerBase::EventListenerBase;
  void assertionEnded(const Catch::AssertionStats &stats) override { note(stats); }
};
#else
struct Reporter : Catch::TestEventListenerBase {
  using TestEventListenerBase::TestEventListenerBase;
  bool assertionEnded(const Catch::AssertionStats &stats) override { return note(stats), true; }
};
#endif

} // namespace

int main() {
  Catch::ConfigData data;
  data.rngSeed = 1;
#if CATCH_VERSION_MAJOR >= 3
  data.runOrder = Catch::TestRunOrder::Declared;
  Catch::Config *config = new Catch::Config(data);
  Catch::getCurrentMutableContext().setConfig(config);
  Catch::RunContext context(config, Catch::Detail::make_unique<Reporter>(config));
#else
  Catch::IConfigPtr config = std::make_shared<Catch::Config>(data);
  Catch::RunContext context(config, Catch::IStreamingReporterPtr(new Reporter(Catch::ReporterConfig(config))));
#endif
  const std::vector<std::string> finished = outcomes::finished();
  for (const auto &test : Catch::getAllTestCasesSorted(*config)) {
    if (test.getTestCaseInfo().isHidden()) continue;
    const std::string label = outcomes::label_for(test.getTestCaseInfo().name);
    if (std::count(finished.begin(), finished.end(), label)) continue;
    first_failure.clear();
    outcomes::started(label);
    const Catch::Counts counts = context.runTest(test).testCases;
    if (counts.failed > 0) outcomes::failed(label, first_failure);
    else if (counts.passed + counts.failedButOk > 0) outcomes::passed(label);
    else outcomes::skipped(label);
  }
  goldstar_end();
}
