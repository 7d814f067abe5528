// The question `stuck`.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(Stuck, AKeySpentOnTheWrongDoor) {
  Sketch level{".aSk.bG"};
  level.items = {{"key", level.at('k')}};
  level.gates = {{.name = "cellar", .cells = level.at('a'), .spends = "key"},
                 {.name = "vault", .cells = level.at('b'), .spends = "key"}};
  const Answer answer = judged(level, Question::stuck).agents.at(0);
  EXPECT_EQ(answer.tick, 3);
  EXPECT_EQ(answer.no_return, 3);
  EXPECT_EQ(answer.state.value().unlocked, Names{"cellar"});
  EXPECT_TRUE(answer.holds.empty());
  level.items[0].cells.add(Cell{0, 0});
  EXPECT_EQ(judged(level, Question::stuck).verdict, Verdict::impossible);
}

TEST(Stuck, WaitingUntilADoorShutsForGood) {
  Sketch level{"S.aG"};
  level.gates = {{.cells = level.at('a'), .shut = {{10, forever}}}};
  EXPECT_EQ(judged_tick(level, Question::stuck), 8);
}

TEST(Stuck, IsNotBeingDoomed) {
  Sketch level{"S.aG"};
  level.hazards = {Timed{.cells = Rect{0, 0, 3, 1}, .during = {{10, forever}}}};
  EXPECT_EQ(judged_tick(level, Question::stuck), impossible);
}

TEST(Stuck, ARunEndsAtItsFirstSuccess) {
  Sketch level{"SGp"};
  level.terrain = {{.cells = level.at('p'), .leave = Directions{}}};
  EXPECT_EQ(judged_tick(level, Question::stuck), impossible);
  // A fast agent can overshoot.
  level.agent().speed = 2;
  EXPECT_EQ(judged_tick(level, Question::stuck), 1);
}

TEST(Stuck, NeedsNoRest) {
  Sketch level{"pSG"};
  level.terrain = {{.cells = level.at('p'), .cost = 9, .leave = Directions{}}};
  EXPECT_EQ(judged_tick(level, Question::stuck), 1);
}

TEST(Stuck, OnBeltsThatGoRoundForEver) {
  Sketch level{"abSG"};
  level.terrain = {{.cells = level.at('a'), .slide = Slide::right}, {.cells = level.at('b'), .slide = Slide::left}};
  EXPECT_EQ(judged_tick(level, Question::stuck), 1);
  // A trap that fires at every tick of one parity spares only those who got on at the right time.
  level.hazards = {Timed{.cells = level.at('a'), .during = {{40, 40}}, .every = 2}};
  EXPECT_EQ(judged_tick(level, Question::stuck), 2);
}

TEST(Stuck, WithTooLittleEnergyLeft) {
  Sketch level{".S.G"};
  level.agent().drain = 1;
  level.agent().energy = 3;
  const Answer answer = judged(level, Question::stuck).agents.at(0);
  EXPECT_EQ(answer.tick, 1);
  EXPECT_EQ(answer.energy, 2);
}

TEST(Stuck, AtItsStartIfItCanNeverSucceed) {
  Sketch level{"S.G"};
  level.agent().start_tick = 4;
  level.hazards = {Timed{.cells = level.at('S'), .during = {{0, forever}}}};
  const Answer answer = judged(level, Question::stuck).agents.at(0);
  EXPECT_EQ(answer.tick, 4);
  EXPECT_EQ(answer.steps, (std::vector<Step>{{level.at('S'), 4}}));
}

TEST(Stuck, OneAgentIsEnoughToFailALevel) {
  Sketch level{"SG#x"};
  level.agents.push_back({.start = level.at('x'), .start_tick = 2, .goal = level.at('G')});
  const Result result = judged(level, Question::stuck);
  EXPECT_EQ(result.agents.at(0).verdict, Verdict::impossible);
  EXPECT_EQ(result.verdict, Verdict::found);
  EXPECT_EQ(result.tick, 2);
}

TEST(Stuck, NeedsAnAgentThatMayWait) {
  Sketch level{"SG"};
  level.agent().wait = false;
  EXPECT_PRED2(mentions, refusal([&] { (void)Planner().ask(level, Question::stuck); }), "wait");
}

}  // namespace
}  // namespace sidestep::trials
