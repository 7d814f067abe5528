// A fixed count of work. A change that only moves code must leave it alone, and one that changes a search shows here
// by how much.
#include "core/support.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

TEST(Work, IsTheSameOnEveryMachineUntilASearchChanges) {
  Planner planner;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Trial trial = answerable_trial(seed);
    (void)planner.ask(trial.scenario, trial.question);
  }
  EXPECT_EQ(PlannerAccess::shortcuts(planner).work, 878'499U);
}

}  // namespace
}  // namespace sidestep::trials
