// Nothing reaches from one floor into another, except by a link.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

Sketch two_storeys() {
  Sketch map{"a.g#S.G", "b.h####"};
  map.floors = {{"low", {0, 0, 3, 2}}, {"high", {4, 0, 3, 1}}};
  return map;
}

/// The agent walks along its floor, and would be caught if the floors were one.
void expect_kept_apart(Scenario scenario) {
  EXPECT_EQ(judged_tick(scenario), 2);
  const Result plan = judged(scenario, Question::solve);
  scenario.floors.clear();
  EXPECT_EQ(judged_tick(scenario), impossible);
  EXPECT_NE(check(scenario, plan), std::nullopt);
}

TEST(Floors, StopARadius) {
  Sketch map = two_storeys();
  map.hazards = {Mover{.route = {map.at('g')}, .radius = 2}};
  expect_kept_apart(map);
}

TEST(Floors, StopAMoverWithTooManyEventsToStore) {
  Sketch map = two_storeys();
  const Mover guard{.route = {map.at('g'), map.at('h')}, .ending = Ending::bounce, .speed = {123'457, 1'000'000'000}};
  for (const auto& [radius, clearance] : {std::pair{3.0, 0.0}, std::pair{0.0, 3.0}, std::pair{1.0, 2.0}}) {
    map.hazards = {guard};
    std::get<Mover>(map.hazards[0]).radius = radius;
    map.agent().clearance = clearance;
    map.agent().at_goal = AtGoal::stay;
    EXPECT_EQ(decided_tick(map), 2);
  }
}

TEST(Floors, StopAClearanceFromEveryKindOfHazard) {
  Sketch map = two_storeys();
  map.agent().clearance = 2;
  Onset table{.ticks = Ticks(14, forever)};
  table.ticks[2] = 0;
  for (const Hazard& hazard : std::vector<Hazard>{Mover{.route = {map.at('g')}}, Spread{.sources = map.at('g')},
                                                  Timed{.cells = map.at('g'), .during = {{0, forever}}}, table}) {
    map.hazards = {hazard};
    expect_kept_apart(map);
  }
}

TEST(Floors, StopASpreadThroughWallsUnlessALinkJoinsThem) {
  Sketch map = two_storeys();
  for (const int moves : {4, 8}) {
    map.hazards = {Spread{.sources = map.at('g'), .speed = 3, .moves = moves, .through_walls = true}};
    expect_kept_apart(map);
  }
  map.hazards = {Spread{.sources = map.at('g'), .through_walls = true}};
  map.links = {{map.at('a'), map.at('G')}};
  EXPECT_EQ(judged_map(map, Question::danger), (Ticks{2, 1, 0, no_tick, 5, 4, 3,  //
                                                      3, 2, 1, no_tick, no_tick, no_tick, no_tick}));
}

TEST(Floors, LeaveASpreadNoWayRoundTheirEdge) {
  Sketch map = two_storeys();
  map.hazards = {Spread{.sources = map.at('S'), .through_walls = true, .blocked_by = Cell{5, 0}}};
  EXPECT_EQ(judged_map(map, Question::danger)[6], no_tick);
}

TEST(Floors, KeepAFleetsRobotsOutOfEachOthersWay) {
  Sketch map = two_storeys();
  map.agent().clearance = 5;
  map.agents.push_back({.start = map.at('g'), .goal = map.at('b')});
  EXPECT_EQ(judged_tick(map, Question::fleet), 3);
  const Result plans = judged(map, Question::fleet);
  map.floors.clear();
  EXPECT_EQ(check(map, plans).value().rule, Rule::collision);
}

TEST(Floors, StayWithAWorldThatChanges) {
  Sketch map = two_storeys();
  const World world = World::of(map).with(Mover{.route = {map.at('g')}, .radius = 9});
  EXPECT_EQ(world.floors(), map.floors);
  EXPECT_EQ(Planner().ask(world, map.agents, Question::solve).tick, 2);
}

TEST(Floors, MustHaveWallBetweenThem) {
  Sketch map = two_storeys();
  map.grid.set_wall({3, 0}, false);
  EXPECT_TRUE(mentions(refusal([&] { return World::of(map); }), "one column of wall between"));
}

}  // namespace
}  // namespace sidestep::trials
