// Each shortcut must save counted work on a scenario of the kind that it is for, and change no answer.
#include "core/model/shortcuts.hpp"

#include <algorithm>

#include "core/support.hpp"
#include "shortcut_cases.hpp"

namespace sidestep::trials {
namespace {

class EachShortcut : public testing::TestWithParam<std::string_view> {};

TEST_P(EachShortcut, SavesWorkAndChangesNoAnswer) {
  const std::span cases = bench::shortcut_cases();
  const auto example = std::ranges::find(cases, GetParam(), &bench::ShortcutCase::shortcut);
  ASSERT_TRUE(example != cases.end()) << "bench/shortcut_cases.cpp needs a scenario for it";
  const Scenario scenario = example->scenario();
  const World world = World::of(scenario);
  const bench::ShortcutRun on = bench::run_case(*example, world, scenario.agents, true);
  const bench::ShortcutRun off = bench::run_case(*example, world, scenario.agents, false);
  EXPECT_NE(on.result.verdict, Verdict::undecided);
  // Priorities alone may fail to plan a fleet.
  EXPECT_TRUE(off.result.limit == Limit::retries || bench::same_answers(on.result, off.result));
  EXPECT_LT(on.work, off.work - off.work / 5);
}

INSTANTIATE_TEST_SUITE_P(Shortcuts, EachShortcut, testing::ValuesIn(shortcut_names),
                         [](const auto& shortcut) { return std::string(shortcut.param); });

}  // namespace
}  // namespace sidestep::trials
