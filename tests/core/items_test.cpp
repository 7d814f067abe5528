// Items, and the gates that need or spend them.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(Items, OneKeyOpensOneLock) {
  Sketch level{"Sk.abG"};
  level.items = {{"key", level.at('k')}};
  level.gates = {{.cells = level.at('a'), .spends = "key"}, {.cells = level.at('b'), .spends = "key"}};
  EXPECT_EQ(judged_tick(level), impossible);
  EXPECT_EQ(judged(level, Question::why).why.value().short_of, Names{"key"});
  level.items[0].cells.add(Cell{2, 0});
  EXPECT_EQ(judged_tick(level), 5);
}

TEST(Items, AreTakenByRestingAndUnlockingEndsTheTick) {
  Sketch level{"Ska.G"};
  level.agent().speed = 4;
  level.items = {{"key", level.at('k')}};
  level.gates = {{.cells = level.at('a'), .needs = {{"key", 1}}}};
  EXPECT_EQ(judged_tick(level), 2);
  level.gates = {{.cells = level.at('a'), .spends = "key"}};
  EXPECT_EQ(judged_tick(level), 3);
}

TEST(Items, AFastAgentMayEndItsRunJustBeforeTheHazardsMove) {
  Sketch level{"Ska.G"};
  level.rules.order = Order::agents_first;
  level.agent().speed = 3;
  level.items = {{"key", level.at('k')}};
  level.gates = {{.cells = level.at('a'), .spends = "key"}};
  level.hazards = {Timed{.cells = level.at('G'), .during = {{3, 9}}}};
  EXPECT_EQ(judged_tick(level), 3);
}

TEST(Items, AnUnlockedGateStaysOpen) {
  Sketch level{"GSkaV"};
  level.agent().via = {level.at('V')};
  level.items = {{"key", level.at('k')}};
  level.gates = {{.cells = level.at('a'), .spends = "key"}};
  EXPECT_EQ(judged_tick(level), 7);
}

TEST(Items, AGateThatNeedsOneShutsOnceItIsSpent) {
  Sketch level{"SkabG"};
  level.items = {{"gem", level.at('k')}};
  level.gates = {{.cells = level.at('a'), .needs = {{"gem", 1}}}, {.cells = level.at('b'), .spends = "gem"}};
  EXPECT_EQ(judged_tick(level), 4);
  std::swap(level.gates[0].cells, level.gates[1].cells);
  EXPECT_EQ(judged_tick(level), impossible);
}

TEST(Items, AGateNeedsEveryKind) {
  Sketch level{"cjSkaG"};
  level.items = {{"gem", Cells{level.at('j'), level.at('k')}}, {"coin", level.at('c')}};
  level.gates = {{.cells = level.at('a'), .needs = {{"gem", 2}}}};
  EXPECT_EQ(judged_tick(level), 5);
  level.gates[0].needs["coin"] = 1;
  EXPECT_EQ(judged_tick(level), 7);
}

TEST(Items, ALargeAgentPaysForEachGateThatAStepUnlocks) {
  Sketch level{"SkaG", ".jb."};
  level.agent().size = {1, 2};
  level.items = {{"key", level.at('j')}};
  level.gates = {{.cells = level.at('a'), .spends = "key"}, {.cells = level.at('b'), .spends = "key"}};
  EXPECT_EQ(judged_tick(level), impossible);
  level.items[0].cells.add(level.at('k'));
  EXPECT_EQ(judged_tick(level), 3);
}

TEST(Items, TravelHasNothingToUnlock) {
  Sketch level{"SaGk"};
  level.agent().speed = 2;
  level.items = {{"key", level.at('k')}};
  level.gates = {{.cells = level.at('a'), .spends = "key"}};
  EXPECT_EQ(judged_map(level, Question::travel), (Ticks{1, 1, 0, 1}));
  EXPECT_EQ(judged_map(level, Question::deadline), (Ticks{no_tick, no_tick, forever, forever}));
}

TEST(Items, FleetsAndSlackRefuseThemByName) {
  Sketch level{"SkG"};
  level.items = {{"key", level.at('k')}};
  for (const Question question : {Question::fleet, Question::slack}) {
    EXPECT_PRED2(mentions, refusal([&] { (void)Planner().ask(level, question); }), "items");
  }
}

}  // namespace
}  // namespace sidestep::trials
