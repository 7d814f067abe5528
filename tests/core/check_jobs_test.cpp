// `check` on results of `dispatch`, and on partial fleets, whose plans are written out.
#include "core/written_plans.hpp"

namespace sidestep::trials {
namespace {

/// The walker goes along the top row, a cell a tick, and stands at its end. The other stands below.
class Shift : public testing::Test {
 public:
  Shift() {
    scenario.grid = Grid(5, 2);
    scenario.agents.push_back({.name = "other", .start = {0, 1}, .goal = Cell{1, 1}});
    scenario.jobs = {{.name = "near", .via = {Cell{1, 0}, Cell{2, 0}}}, {.name = "far", .via = {Cell{4, 0}}}};
    result.agents[0].through = 9;
    result.agents.push_back({.name = "other", .verdict = Verdict::found, .steps = {{{0, 1}, 0}}, .through = 9});
    result.jobs = {{"near", "walker", 0, 2}, {"far", "walker", 0, 4}};
  }

  [[nodiscard]] std::string verdict() const {
    return check(scenario, result).value_or(Fault{.message = "valid"}).message;
  }

  Scenario scenario = hallway(3);
  Result result = claiming(9, eastward({1, 2, 3, 4}), Question::dispatch);
};

TEST_F(Shift, HasNoGoalsAndNobodyLeaves) {
  EXPECT_EQ(verdict(), "valid");
  result.agents[1].steps = {{{0, 1}, 0}, {{1, 1}, 1}, {{2, 1}, 2}, {{3, 1}, 3}, {{4, 1}, 4}, {{4, 0}, 9}};
  EXPECT_EQ(broken(scenario, result), at(Rule::collision, 9));
}

TEST_F(Shift, IsJudgedThroughItsLastTickAndNoFurther) {
  scenario.hazards = {Timed{.cells = Cell{0, 1}, .during = {{10, 10}}}};
  scenario.agents.push_back({.name = "late", .start = {3, 0}, .start_tick = 12});
  EXPECT_EQ(verdict(), "valid");
  scenario.agents[2].parked = true;
  EXPECT_EQ(broken(scenario, result), at(Rule::collision, 3));
  scenario.agents.pop_back();
  scenario.hazards = {Timed{.cells = Cell{0, 1}, .during = {{9, 9}}}};
  EXPECT_EQ(broken(scenario, result), at(Rule::hazard, 9));
}

TEST_F(Shift, ServesStopsInOrderAndCountsItsJobs) {
  result.finished = 3;
  EXPECT_EQ(verdict(), "At tick 9, walker and the others have finished 2 jobs, but the result claims 3.");
  result.finished = 2;
  result.jobs[0].finished = 3;
  EXPECT_EQ(verdict(),
            "At tick 3, walker does not serve stop 2 of 2 of the job near in time, but the result claims that it "
            "finishes at tick 3.");
  std::ranges::reverse(scenario.jobs[0].via);
  result.jobs[0].finished = 1;
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 1));
}

TEST_F(Shift, ServesAStopATickAndNoneAtFirst) {
  scenario.jobs[0].via = {Cell{0, 0}, Cell{2, 0}};
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 2));
  scenario.jobs[0].via = {Cell{4, 0}};
  result.jobs[0].finished = 4;
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 4));
  result.jobs[1].finished = 5;
  EXPECT_EQ(verdict(), "valid");
  scenario.jobs[1].dwell = {3};
  result.jobs[1].finished = 6;
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 6));
  result.jobs[1].finished = 7;
  EXPECT_EQ(verdict(), "valid");
}

TEST_F(Shift, KnowsAJobOnlyFromItsRelease) {
  scenario.jobs[1].release = 6;
  EXPECT_EQ(verdict(),
            "At tick 0, walker has the job far, which is known from tick 6, but the result claims that it is known "
            "from tick 0.");
  result.jobs[1].released = 6;
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 4));
  result.jobs[1].finished = 7;
  EXPECT_EQ(verdict(), "valid");
}

TEST_F(Shift, KnowsOnlyTheOpenJobsAndRepeatsOnlyIfAsked) {
  scenario.open_jobs = 1;
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 0));
  result.jobs[1].released = 2;
  EXPECT_EQ(verdict(), "valid");
  scenario.jobs[0].via = {Cells{Cell{2, 0}, Cell{4, 0}}};
  result.jobs.push_back({"near", "walker", 4, 5});
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 4));
  scenario.repeat_jobs = true;
  EXPECT_EQ(verdict(), "valid");
}

TEST_F(Shift, GivesAnAgentItsOwnJobsInTurn) {
  scenario.jobs[0].agent = scenario.jobs[1].agent = "walker";
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 0));
  result.jobs[1].released = 2;
  EXPECT_EQ(verdict(), "valid");
  std::ranges::reverse(scenario.jobs);
  EXPECT_EQ(verdict(), "At tick 0, walker has the job near out of its turn.");
  scenario.jobs[1].agent = "other";
  EXPECT_EQ(verdict(), "At tick 0, walker has the job near, which is for other alone.");
  result.jobs[0].name = "none";
  EXPECT_TRUE(mentions(refusal([&] { (void)verdict(); }), "a job 'none'"));
}

TEST(Check, WantsAnAgentThatIsSetAsideBackOnItsStart) {
  Scenario scenario = hallway(3);
  scenario.grid = Grid(3, 2);
  scenario.agents.push_back({.name = "other", .start = {1, 0}, .goal = Cell{2, 0}, .via = {Cell{0, 1}}});
  Result result = claiming(2, eastward({1, 2}), Question::fleet);
  result.verdict = Verdict::impossible;
  result.set_aside = {"other"};
  result.agents.push_back({.name = "other", .verdict = Verdict::impossible, .steps = {{{1, 0}, 0}, {{1, 1}, 1}}});
  EXPECT_EQ(broken(scenario, result), at(Rule::goal, 1));
  result.agents[1].steps.push_back({{1, 0}, 2});
  EXPECT_EQ(broken(scenario, result), std::nullopt);
  result.agents[1].steps.resize(1);
  EXPECT_EQ(broken(scenario, result), at(Rule::collision, 1));
}

}  // namespace
}  // namespace sidestep::trials
