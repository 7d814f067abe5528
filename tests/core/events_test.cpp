// What a plan is said to do besides moving.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(Events, ListEachKindAtItsTick) {
  using enum Event::What;
  Sketch level{"SkaplrvcbG"};
  Agent& agent = level.agent();
  agent.via = {level.at('v')};
  agent.dwell = {2};
  agent.collect = {level.at('c')};
  agent.energy = 6;
  agent.drain = 1;
  level.items = {{"small key", level.at('k')}};
  level.levers = {{"red", level.at('l')}};
  level.terrain = {{.cells = level.at('r'), .refill = 6}};
  level.gates = {{.name = "lock", .cells = level.at('a'), .spends = "small key"},
                 {.name = "door", .cells = level.at('b'), .key = level.at('p')}};
  EXPECT_EQ(judged(level, Question::solve).agents.at(0).events, (std::vector<Event>{{1, take, "small key"},
                                                                                    {2, unlock, "lock"},
                                                                                    {3, key, "door"},
                                                                                    {4, throw_, "red"},
                                                                                    {5, refill, "energy"},
                                                                                    {8, stop, "via0"},
                                                                                    {9, stop, "collect0"}}));
}

TEST(Events, LeaveOutWhatChangesNothingAndTakeInTheLastTick) {
  using enum Event::What;
  Sketch level{"Sl.mG"};
  level.agent().energy = 3;
  level.terrain = {{.cells = Cell{2, 0}, .refill = 3}};
  level.levers = {{"red", Cells{level.at('l'), level.at('m')}, true}};
  level.items = {{"gem", level.at('G')}};
  EXPECT_EQ(judged(level, Question::solve).agents.at(0).events,
            (std::vector<Event>{{1, throw_, "red"}, {4, take, "gem"}}));
}

TEST(Events, AGateIsUnlockedBeforeASlowStepIsPaidFor) {
  using enum Event::What;
  Sketch level{"SaG"};
  level.terrain = {{.cells = level.at('a'), .cost = 3}};
  level.items = {{"key", Cells{level.at('S'), level.at('a')}}};
  level.gates = {{.name = "lock", .cells = level.at('a'), .spends = "key"}};
  EXPECT_EQ(judged(level, Question::solve).agents.at(0).events,
            (std::vector<Event>{{0, take, "key"}, {1, unlock, "lock"}, {3, take, "key"}}));
}

}  // namespace
}  // namespace sidestep::trials
