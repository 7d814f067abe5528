// Slow and one-way ground, links, turning and stops: one small case for each rule.
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(Costs, AStepEntersAtOnceAndRestsWhenItIsPaid) {
  Sketch map{"SmG"};
  map.terrain = {{.cells = map.at('m'), .cost = 3}};
  EXPECT_EQ(judged(map, Question::solve).agents[0].steps, (std::vector<Step>{{{0, 0}, 0}, {{1, 0}, 1}, {{2, 0}, 4}}));
  EXPECT_EQ(judged_map(map, Question::arrival), (Ticks{0, 3, 4}));
}

TEST(Costs, FractionsAreNotRoundedStepByStep) {
  Scenario scenario = hallway(6);
  scenario.terrain = {{.cells = Rect{0, 0, 6, 1}, .cost = Cost::parse("1.4")}};
  EXPECT_EQ(judged_map(scenario, Question::arrival), (Ticks{0, 2, 3, 5, 6, 7}));
}

TEST(Costs, AnAgentThatOwesCannotDodge) {
  Sketch map{"SmG"};
  map.terrain = {{.cells = map.at('m'), .cost = 3}};
  map.hazards = {Timed{.cells = map.at('m'), .during = {{3, 3}}}};
  EXPECT_EQ(judged_tick(map), 7);
}

TEST(Costs, TheWayRoundCanBeQuicker) {
  Sketch map{"SmG", "..."};
  for (const auto& [cost, tick] : {std::pair{2, 3}, std::pair{5, 4}}) {
    map.terrain = {{.cells = map.at('m'), .cost = cost}};
    EXPECT_EQ(judged_tick(map), tick);
  }
}

TEST(Costs, ADiagonalMultipliesTheCostOfItsCell) {
  Scenario scenario{.grid = Grid(6, 6), .agents = {{.goal = Cell{5, 5}, .moves = 8, .diagonal_cost = Cost{7, 5}}}};
  EXPECT_EQ(judged_tick(scenario), 7);
  scenario.terrain = {{.cells = Rect{0, 0, 6, 6}, .cost = 2}};
  EXPECT_EQ(judged_tick(scenario), 14);
  scenario.agents[0].diagonal_cost = 3;
  EXPECT_EQ(judged_tick(scenario), 20);
}

TEST(OneWay, ALaterEntryWinsOnlyInTheSettingsThatItHas) {
  Sketch map{"SmG"};
  map.terrain = {{.cells = map.at('m'), .cost = 5, .enter = Directions{.right = true}},
                 {.cells = map.at('m'), .cost = 2}};
  EXPECT_EQ(judged_tick(map), 3);
  map.agents = {{.start = map.at('G'), .goal = map.at('S')}};
  EXPECT_EQ(judged_tick(map), impossible);
}

TEST(OneWay, ADiagonalNeedsBothOfItsParts) {
  Sketch map{"S.", ".G"};
  map.agent().moves = 8;
  map.terrain = {{.cells = map.at('G'), .enter = Directions{.right = true}}};
  EXPECT_EQ(judged_tick(map), 2);
  map.terrain[0].enter->down = true;
  EXPECT_EQ(judged_tick(map), 1);
}

TEST(OneWay, MapsThatLookBackFromTheGoalObeyIt) {
  Sketch map{"GSo."};
  map.terrain = {{.cells = map.at('o'), .leave = Directions{.right = true}}};
  EXPECT_EQ(judged_map(map, Question::arrival), (Ticks{1, 0, 1, 2}));
  EXPECT_EQ(judged_map(map, Question::travel), (Ticks{0, 1, no_tick, no_tick}));
  EXPECT_EQ(judged_map(map, Question::deadline), (Ticks{forever, forever, no_tick, no_tick}));
}

TEST(Links, CostTheirOwnOrThatOfTheirFarEnd) {
  Sketch map{"Sa#bG"};
  map.terrain = {{.cells = map.at('b'), .cost = 3, .enter = Directions{}}};
  map.links = {{.from = map.at('b'), .to = map.at('a')}};
  EXPECT_EQ(judged_tick(map), 5);
  map.links[0].cost = 4;
  EXPECT_EQ(judged_tick(map), 6);
  map.links[0].both_ways = false;
  EXPECT_EQ(judged_tick(map), impossible);
}

TEST(Links, CarrySmokeUnlessSealed) {
  Sketch map{"Fa#SG"};
  map.hazards = {Spread{.sources = map.at('F')}};
  map.links = {{.from = map.at('a'), .to = map.at('S'), .cost = 9}};
  EXPECT_EQ(judged_map(map, Question::danger), (Ticks{0, 1, no_tick, 2, 3}));
  map.links[0].sealed = true;
  EXPECT_EQ(judged_map(map, Question::danger), (Ticks{0, 1, no_tick, no_tick, no_tick}));
}

TEST(Links, LetAgentsMeetSoonerThanTheirDistanceAllows) {
  Scenario scenario{.grid = Grid(40, 1), .agents = {{.start = {0, 0}}, {.start = {39, 0}}}};
  scenario.links = {{.from = {1, 0}, .to = {37, 0}}};
  EXPECT_EQ(judged_tick(scenario, Question::meet), 2);
}

TEST(Turning, EachQuarterIsPaidFor) {
  Sketch map{"S.", "#G"};
  map.agent().turn_cost = 3;
  for (const auto& [heading, tick] : {std::pair{Heading::any, 5}, std::pair{Heading::right, 5},
                                      std::pair{Heading::up, 8}, std::pair{Heading::left, 11}}) {
    map.agent().heading = heading;
    EXPECT_EQ(judged_tick(map), tick);
  }
}

TEST(Turning, IsFreeAfterALink) {
  Sketch map{"Sa#b", "###G"};
  map.agent().turn_cost = 5;
  map.agent().heading = Heading::right;
  map.links = {{.from = map.at('a'), .to = map.at('b')}};
  EXPECT_EQ(judged_tick(map), 3);
}

TEST(Turning, CanBeDoneWhileStandingForLatest) {
  Scenario scenario = hallway(3, {Timed{.cells = Cell{2, 0}, .during = {{11}}}});
  scenario.agents[0].turn_cost = 2;
  scenario.agents[0].heading = Heading::left;
  EXPECT_EQ(judged_tick(scenario, Question::latest), 8);
}

TEST(Stops, CollectChoosesTheOrderAndViaDoesNot) {
  Sketch map{"a..S.b.G"};
  map.agent().collect = {map.at('b'), map.at('a')};
  EXPECT_EQ(judged_tick(map), 10);
  std::swap(map.agent().collect, map.agent().via);
  EXPECT_EQ(judged_tick(map), 14);
}

TEST(Stops, ADwellMustBeUnbrokenAndNeedsNoLeaveToWait) {
  Sketch map{"S.pG"};
  map.agent().via = {map.at('p')};
  map.agent().dwell = {3};
  map.agent().wait = false;
  EXPECT_EQ(judged_tick(map), 6);
  map.agent().wait = true;
  map.hazards = {Timed{.cells = map.at('p'), .during = {{4, 4}}}};
  EXPECT_EQ(judged_tick(map), 9);
}

TEST(Stops, TwoDwellsOnOneCellShareATick) {
  Sketch map{"SG"};
  map.agent().via = {map.at('G'), map.at('G')};
  map.agent().dwell = {2, 4};
  EXPECT_EQ(judged_tick(map), 7);
}

TEST(CutOffs, AGoalWithNoFloorIsImpossibleAndWarnedOf) {
  Sketch map{"####", "#SG#", "####"};
  map.agent().goal = Rect{0, 0, 4, 1};
  EXPECT_EQ(judged_tick(map), impossible);
  EXPECT_EQ(judged(map, Question::why).why, (Explanation{.survives_through = forever, .cut_off = CutOff{}}));
  EXPECT_EQ(warnings_about(map.agent(), map.grid),
            Names{"the agent: its goal has no floor cell, so it cannot be reached"});
}

TEST(CutOffs, TheFirstStopThatCannotBeFittedInIsNamed) {
  // There is no way back from the pit.
  Sketch map{"paSG"};
  map.terrain = {{.cells = map.at('p'), .leave = Directions{}}};
  const auto cut_off = [&](std::vector<Cells> via, std::vector<Cells> collect) {
    map.agent().via = std::move(via);
    map.agent().collect = std::move(collect);
    return judged(map, Question::why).why.value().cut_off;
  };
  EXPECT_EQ(cut_off({map.at('p'), map.at('a')}, {}), (CutOff{CutOff::Kind::via, 1, map.at('p')}));
  EXPECT_EQ(cut_off({}, {map.at('p'), map.at('a')}), (CutOff{.one_way = map.at('p')}));
  map.terrain.push_back({.cells = map.at('G'), .leave = Directions{}});
  EXPECT_EQ(cut_off({map.at('p')}, {map.at('a'), map.at('G')}), (CutOff{CutOff::Kind::collect, 1, map.at('p')}));
}

TEST(CutOffs, TheClosestCellIsTheFewestStepsFromTheGoal) {
  // The cell below the goal touches it, but cannot be left that way. The link is one step, whatever it costs.
  Sketch map{"G.Db#a", "o....S"};
  map.terrain = {{.cells = Rect{0, 1, 3, 1}, .leave = Directions{.right = true, .left = true}}};
  map.gates = {{.cells = map.at('D')}};
  const auto closest = [&] { return judged(map, Question::why).agents[0].closest.value().cell; };
  EXPECT_EQ(closest(), map.at('b'));
  map.links = {{.from = map.at('a'), .to = map.at('D'), .cost = 50}};
  EXPECT_EQ(closest(), map.at('a'));
}

TEST(OneWayCells, WhyNamesOneThatCannotBeGoneRound) {
  Sketch map{"S.a.#b.G", "....c.#."};
  const Directions leftwards{.left = true};
  map.terrain = {{.cells = map.at('a'), .enter = leftwards}, {.cells = map.at('b'), .leave = leftwards}};
  EXPECT_EQ(judged(map, Question::why).why.value().cut_off, (CutOff{.one_way = map.at('b')}));
  map.grid.set_wall(map.at('c'));
  EXPECT_EQ(judged(map, Question::why).why.value().cut_off, CutOff{});
}

TEST(OneWayCells, WhyNamesOneThatBarsTheWayBackFromAStop) {
  Sketch map{"G.S.a.p"};
  map.terrain = {{.cells = map.at('a'), .enter = Directions{.right = true}}};
  map.agent().via = {map.at('p')};
  EXPECT_EQ(judged(map, Question::why).why.value().cut_off, (CutOff{.one_way = map.at('a')}));
}

}  // namespace
}  // namespace sidestep::trials
