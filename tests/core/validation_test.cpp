// Speeds, costs, and the rules and limits on a scenario's parts.
#include <cmath>

#include "core/model/limits.hpp"
#include "core/model/validate.hpp"
#include "core/support.hpp"

namespace sidestep::trials {
namespace {

TEST(Speeds, AreReadExactly) {
  for (const auto& [text, expected] :
       std::initializer_list<std::pair<const char*, const char*>>{{"3", "3"},
                                                                  {"0.37", "37/100"},
                                                                  {"4/6", "2/3"},
                                                                  {" 1 / 2 ", "1/2"},
                                                                  {".5", "1/2"},
                                                                  {"2.", "2"},
                                                                  {"+2.50000000000000000000000", "5/2"},
                                                                  {"1e-3", "1/1000"},
                                                                  {"1.5/2", "3/4"},
                                                                  {"1E5", "100000"},
                                                                  {"0.0009765625", "1/1024"}}) {
    EXPECT_EQ(Speed::parse(text).to_string(), expected);
  }
}

TEST(Speeds, AreRefusedWithTheCause) {
  for (const auto& [text, cause] :
       std::initializer_list<std::pair<const char*, const char*>>{{"", "not a whole"},
                                                                  {"fast", "not a whole"},
                                                                  {"1/2/3", "not a whole"},
                                                                  {"1.2.3", "not a whole"},
                                                                  {"nan", "not a whole"},
                                                                  {"1e", "not a whole"},
                                                                  {"0", "above 0"},
                                                                  {"-1", "above 0"},
                                                                  {"1/0", "above 0"},
                                                                  {"100001", "limit of 100000"},
                                                                  {"1e999999999", "limit of 100000"},
                                                                  {"1e-999999999", "too fine"},
                                                                  {"0.3333333333333333", "such as 1/3"},
                                                                  {"1234567890123456789012", "18 digits"}}) {
    const std::string message = refusal([text = text] { (void)Speed::parse(text); });
    EXPECT_TRUE(mentions(message, cause)) << text << ": " << message;
  }
  EXPECT_THROW(Speed(1, 0), InputError);
  EXPECT_THROW(Speed(1, limits::speed_ticks + 1), InputError);
}

TEST(Costs, AreReadExactlyAndRefusedPastTheirLimits) {
  EXPECT_EQ(Cost::parse("1.4"), Cost(7, 5));
  EXPECT_EQ(Cost::parse("0"), Cost::zero());
  EXPECT_EQ(Cost::parse("1e9"), Cost(limits::cost));
  for (const auto& [text, cause] : {std::pair{"1000000001", "limit of 1000000000"}, std::pair{"1/0", "divides by 0"},
                                    std::pair{"1.4142135623", "too fine"}, std::pair{"-1", "negative"}}) {
    const std::string message = refusal([text = text] { (void)Cost::parse(text); });
    EXPECT_TRUE(mentions(message, cause)) << text << ": " << message;
  }
}

Grid small_room() { return Grid::from_rows({".#..", "...."}); }

template <typename Part>
std::string key_at_fault(const Part& part) {
  try {
    validate(part, small_room());
  } catch (const FieldError& error) {
    return error.key();
  }
  return "(accepted)";
}

TEST(Validation, HintsAtSwappedAxes) {
  const auto message = [](Cell start) { return refusal([&] { validate(Agent{"a", start}, small_room()); }); };
  EXPECT_EQ(message({1, 0}),
            "agent 'a': start [1, 0] is in a wall; cells are [x, y], column first, and [0, 1] is floor");
  EXPECT_TRUE(message({1, 3}).ends_with("[3, 1] is floor"));
  EXPECT_EQ(message({9, 9}), "agent 'a': start [9, 9] is off the map, which is 4 wide and 2 high");
}

TEST(Validation, NamesTheKeyOfAnAgent) {
  EXPECT_EQ(key_at_fault(Agent{.start_tick = -1}), "start_tick");
  EXPECT_EQ(key_at_fault(Agent{.start_tick = limits::tick + 1}), "start_tick");
  EXPECT_EQ(key_at_fault(Agent{.start_tick = limits::tick, .goal = Rect{1, 0, 2, 1}}), "(accepted)");
  EXPECT_EQ(key_at_fault(Agent{.goal = Cell{1, 0}}), "goal");
  EXPECT_EQ(key_at_fault(Agent{.goal = Rect{2, 0, INT32_MAX, 1}}), "goal");
  EXPECT_EQ(key_at_fault(Agent{.via = {Rect{0, 0, 0, 1}}}), "via");
  EXPECT_EQ(key_at_fault(Agent{.via = std::vector<Cells>(limits::stops + 1, Cell{0, 0})}), "via");
  EXPECT_EQ(key_at_fault(Agent{.moves = 6}), "moves");
  EXPECT_THROW(require_goal(Agent{}, "solve"), FieldError);
}

TEST(Validation, NamesTheKeyOfAnAgentsCostsStopsAndMargins) {
  const std::vector<Cells> stop{Cell{0, 0}};
  for (const auto& [agent, key] : std::initializer_list<std::pair<Agent, const char*>>{
           {{.diagonal_cost = Cost{1, 2}}, "diagonal_cost"},
           {{.diagonal_cost = limits::diagonal_cost + 1}, "diagonal_cost"},
           {{.moves = 8, .turn_cost = 1}, "turn_cost"},
           {{.wait = false, .turn_cost = 1}, "turn_cost"},
           {{.collect = {Cell{4, 0}}}, "collect"},
           {{.collect = std::vector(limits::stops + 1, stop[0])}, "collect"},
           {{.dwell = {1}}, "dwell"},
           {{.via = stop, .dwell = {-1}}, "dwell"},
           {{.via = stop, .dwell = {limits::tick + 1}}, "dwell"},
           {{.margin = -1}, "margin"},
           {{.margin = limits::tick + 1}, "margin"},
           {{.clearance = NAN}, "clearance"},
           {{.clearance = limits::reach + 1}, "clearance"},
           {{.via = stop, .dwell = {limits::tick}, .margin = limits::tick, .clearance = limits::reach},
            "(accepted)"}}) {
    EXPECT_EQ(key_at_fault(agent), key);
  }
}

TEST(Validation, NamesTheKeyOfTerrainALinkOrAGate) {
  EXPECT_EQ(key_at_fault(Terrain{.cells = Cell{4, 0}}), "cells");
  EXPECT_EQ(key_at_fault(Terrain{.cost = Cost{9, 10}}), "cost");
  EXPECT_EQ(key_at_fault(Link{.from = {1, 0}, .to = {3, 0}}), "from");
  EXPECT_EQ(key_at_fault(Link{.to = {0, 0}}), "to");
  EXPECT_EQ(key_at_fault(Link{.to = {1, 1}}), "to");
  EXPECT_EQ(key_at_fault(Link{.to = {2, 0}, .cost = Cost::zero()}), "cost");
  EXPECT_EQ(key_at_fault(Gate{.key = Cell{0, 2}}), "key");
  EXPECT_EQ(key_at_fault(Gate{.shut = {{3, 2}}}), "shut");
  EXPECT_EQ(key_at_fault(Gate{.every = 0}), "every");
}

TEST(Validation, RefusesWhatIsWrongOnlyTogether) {
  const auto expect_refusal = [](Scenario scenario, const char* cause) {
    scenario.grid = Grid(100, 1);
    const std::string message = refusal([&] { (void)World::of(std::move(scenario)); });
    EXPECT_TRUE(mentions(message, cause)) << message;
  };
  const Link stairs{.to = {2, 0}};
  expect_refusal({.links = {stairs, {.from = {2, 0}, .both_ways = false}}}, "two links give the step");
  expect_refusal({.hazards = {Timed{.name = "gate0"}}, .gates = {{}}}, "a gate and a hazard have the name 'gate0'");
  expect_refusal({.terrain = {{.cost = Cost{100'004, 100'003}}, {.cost = Cost{100'020, 100'019}}}},
                 "common denominator of the costs is over the limit");
  expect_refusal({.terrain = std::vector<Terrain>(limits::terrain + 1)}, "over the limit of 1000000");
  expect_refusal({.links = std::vector(limits::links + 1, stairs)}, "over the limit of 1000000");
  expect_refusal({.gates = std::vector(limits::gates + 1, Gate{.shut = {}})}, "over the limit of 1000000");
  std::vector<Gate> gates(limits::keys + 1);
  for (int i = 0; i < std::ssize(gates); ++i) {
    gates[i].key = {Cell{i % 100, 0}, Cell{i / 100 % 100, 0}, Cell{i / 10'000, 0}};
  }
  expect_refusal({.gates = gates}, "keys and switches are over the limit of 10000");
}

TEST(Validation, NamesTheKeyOfAHazard) {
  const std::vector<Waypoint> post{{0, 0}};
  for (const auto& [hazard, key] : std::initializer_list<std::pair<Hazard, const char*>>{
           {Spread{.sources = Cell{4, 0}}, "sources"},
           {Spread{.blocked_by = Cell{0, -1}}, "blocked_by"},
           {Mover{}, "route"},
           {Mover{.route = {{0, 0}, {0, 2}}}, "route"},
           {Mover{.route = {{Cell{0, 0}, -1}}}, "pause"},
           {Mover{.route = {{Cell{0, 0}, limits::tick}}, .speed = Speed{1, 1000}}, "route"},
           {Mover{.route = post, .phase = -1}, "phase"},
           {Mover{.route = post, .radius = NAN}, "radius"},
           {Mover{.route = post, .radius = limits::reach + 1}, "radius"},
           {Mover{.route = post, .sight = Sight{.range = -1}}, "sight"},
           {Mover{.route = post, .sight = Sight{.angle = 361}}, "sight"},
           {Mover{.route = post, .sight = Sight{.facing = {INFINITY}}}, "sight"},
           {Timed{.during = {{3, 2}}}, "during"},
           {Timed{.during = {{forever, forever}}}, "during"},
           {Timed{.every = 0}, "every"},
           {Timed{.until = Cell{4, 0}}, "until"},
           {Onset{.ticks = {1, 2}}, "ticks"},
           {Onset{.ticks = std::vector<Tick>(8, -1)}, "ticks"}}) {
    EXPECT_EQ(key_at_fault(hazard), key);
  }
}

TEST(Validation, DefaultNamesGoByPositionAndMayNotClash) {
  std::vector<Agent> agents{{.name = "first"}, {}};
  assign_names(agents);
  EXPECT_EQ(agents[1].name, "agent1");
  std::vector<Hazard> hazards{Timed{.name = "hazard1"}, Timed{}};
  EXPECT_EQ(refusal([&] { assign_names(hazards); }), "two hazards have the name 'hazard1'");
}

TEST(Validation, WarnsOfARouteThroughAWall) {
  EXPECT_EQ(warnings_about(Mover{.name = "g", .route = {{0, 0}, {3, 0}}}, small_room()),
            std::vector<std::string>{"hazard 'g': its route passes through the wall at [1, 0]"});
  EXPECT_TRUE(warnings_about(Mover{.route = {{0, 0}, {3, 0}}, .jumps = true}, small_room()).empty());
}

}  // namespace
}  // namespace sidestep::trials
