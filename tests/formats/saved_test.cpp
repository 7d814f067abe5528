// Files of format 1 must open for ever, and whatever is written must read back the same.
#include "formats/support.hpp"

namespace sidestep {
namespace {

const std::filesystem::path saved_folder = SIDESTEP_SOURCE_DIR "/tests/formats/saved";

Scenario scenario_with_every_key() {
  Scenario scenario{.grid = Grid::from_rows({"########", "#......#", "#.#..#.#", "#......#", "########"}),
                    .rules = {Order::hazards_first, Swaps::allowed},
                    .places = {{"S", Cell{1, 1}},
                               {"a", Cell{3, 1}},
                               {"G", Cell{6, 1}},
                               {"F", Cell{1, 3}},
                               {"b", Cell{5, 3}},
                               {"dock", Cell{6, 3}},
                               {"bay", Rect{3, 2, 2, 2}}},
                    .frame = Frame{.origin_x = -1, .origin_y = 2, .cell_size = 0.5, .tick_seconds = 0.25}};
  scenario.agents = {{.name = "thief", .start = {1, 1}, .goal = Cell{6, 1}},
                     {.name = "porter",
                      .start = {6, 3},
                      .start_tick = 2,
                      .goal = {Cell{6, 1}, Cell{6, 3}},
                      .via = {Rect{3, 2, 2, 2}, Cells{Cell{1, 1}, Cell{2, 1}}},
                      .at_goal = AtGoal::stay,
                      .speed = {3, 2},
                      .wait = false,
                      .moves = 8,
                      .corners = Corners::one}};
  Cells edge;
  for (const Rect side : {Rect{0, 0, 8, 1}, Rect{0, 1, 1, 3}, Rect{7, 1, 1, 3}, Rect{0, 4, 8, 1}}) {
    edge.add(side);
  }
  Onset smoke{"smoke", std::vector<Tick>(40, forever)};
  smoke.ticks[9] = 60;
  smoke.ticks[10] = 61;
  scenario.hazards = {Spread{.name = "fire",
                             .sources = Cell{1, 3},
                             .start = 40,
                             .speed = {1, 2},
                             .moves = 8,
                             .through_walls = true,
                             .blocked_by = edge},
                      Mover{.name = "guard",
                            .route = {{3, 1}, {Cell{5, 3}, 2}},
                            .ending = Ending::bounce,
                            .speed = 2,
                            .start = 30,
                            .phase = 1,
                            .jumps = true,
                            .moves = 4,
                            .radius = 1.5,
                            .sight = Sight{3, 90, {0, 22.5}}},
                      Timed{.name = "hazard2", .cells = Cell{4, 1}, .during = {{0, 4}, {100, forever}}, .every = 50},
                      smoke};
  return scenario;
}

void expect_round_trips(const Scenario& scenario) {
  EXPECT_TRUE(parse(to_yaml(scenario)) == scenario) << to_yaml(scenario);
  EXPECT_TRUE(parse(to_json(scenario), "s.json") == scenario) << to_json(scenario);
}

TEST(Saved, ScenarioOpens) {
  EXPECT_TRUE(load(saved_folder / "scenario.yaml") == scenario_with_every_key());
  EXPECT_TRUE(load(saved_folder / "scenario.json") == scenario_with_every_key());
}

TEST(Saved, ResultOpensAndIsWrittenAlike) {
  const Scenario scenario = scenario_with_every_key();
  const Result result = load_result(saved_folder / "result.json", scenario);
  EXPECT_EQ(result.tick, 7);
  EXPECT_EQ(result.agents.at(0).steps.at(3), (Step{{4, 1}, 5}));
  // The file has `waypoints` where today's have `events` and `trajectory`.
  const auto without = [](std::string json, std::string_view key) {
    const std::size_t first = json.find(key);
    return json.erase(first, json.find('}', first) - first);
  };
  EXPECT_EQ(without(to_json(result, scenario, {.stats = true}), "\"events\""),
            without(content_of(saved_folder / "result.json"), "\"waypoints\""));
}

TEST(RoundTrip, EveryKey) { expect_round_trips(scenario_with_every_key()); }

TEST(RoundTrip, BareMap) {
  expect_round_trips({.grid = Grid(3, 1)});
  expect_round_trips({.grid = Grid::from_rows({"#"})});
}

TEST(RoundTrip, AwkwardNames) {
  Scenario scenario{.grid = Grid(2, 2)};
  for (const std::string& name :
       std::vector<std::string>{"null", "no", "007", "1e3", "#1", "a #b", " pad ", "a: b", "<<", "*x", "\"q\" \\",
                                "line\nmap: x", "守卫 é 🔥", "\x1b[31m", "\xC2\x85\xE2\x80\xA8", std::string("a\0b", 3),
                                repeated("\x01", 2000), "</script>"}) {
    scenario.agents.push_back({.name = name});
    scenario.places[name] = Cell{1, 1};
  }
  expect_round_trips(scenario);
  EXPECT_EQ(to_json(scenario).find('\x1b'), std::string::npos);
}

TEST(RoundTrip, ExtremeNumbers) {
  expect_round_trips(
      {.grid = Grid(20'000, 1),
       .agents = {{.name = "a", .start = {19'999, 0}, .start_tick = 1'000'000'000'000'000, .speed = {1, 999'999'937}}},
       .hazards = {Mover{.name = "m", .route = {{16'383, 0}, {16'384, 0}}, .radius = 0.1 + 0.2}, Timed{.name = "t"}},
       .frame = Frame{1e-300, -1e12, 3.141592653589793, 1e-5, 1.0 / 3}});
}

TEST(RoundTrip, InvalidTextIsReplaced) {
  const Scenario scenario{.grid = Grid(1, 1), .agents = {{.name = "caf\xE9"}}};
  EXPECT_EQ(parse(to_json(scenario)).agents.at(0).name, "caf\uFFFD");
}

}  // namespace
}  // namespace sidestep
