#include "formats/support.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {
namespace {

Agent agent_with(const std::string& keys) { return parse(small_map + "agents: [{" + keys + "}]").agents.at(0); }

TEST(Scenario, CellsInEveryForm) {
  EXPECT_EQ(agent_with("start: [[1, 0]]").start, (Cell{1, 0}));
  EXPECT_EQ(agent_with("start: {rect: [1, 0, 1, 1]}").start, (Cell{1, 0}));
  EXPECT_TRUE(agent_with("start: S, goal: F").goal == (Cells{Cell{3, 1}, Cell{3, 2}}));
  EXPECT_TRUE(agent_with("start: S, goal: [a, [[1, 0], G]]").goal == (Cells{Cell{2, 0}, Cell{1, 0}, Cell{4, 2}}));
  const Cells edge = agent_with("start: S, goal: edge").goal;
  for (int i = 0; i < 15; ++i) {
    EXPECT_EQ(edge.contains({i % 5, i / 5}), i < 6 || i > 8) << i;
  }
}

TEST(Scenario, ViaIsAListOfStops) {
  EXPECT_EQ(agent_with("start: S, via: [a, G]").via.size(), 2U);
  EXPECT_EQ(agent_with("start: S, via: [[1, 0]]").via.size(), 1U);
  EXPECT_EQ(agent_with("start: S, via: [[a, G]]").via.size(), 1U);
}

TEST(Scenario, DigitsNameCellsWhereTheyCanMeanNothingElse) {
  const std::string text = "sidestep: 1\nmap: [102, 3..]\nagents: [{start: 3, goal: [2, 0], via: [1, 2]}]";
  const Agent agent = parse(text).agents.at(0);
  EXPECT_EQ(agent.start, (Cell{0, 1}));
  EXPECT_TRUE(agent.goal == Cells(Cell{2, 0}));
  EXPECT_EQ(agent.via.size(), 2U);
  EXPECT_TRUE(mentions(warnings_in(text).at(0), "[2, 0] is read as one cell"));
}

TEST(Scenario, PlacesUseOneAnotherInAnyOrder) {
  const Scenario scenario = parse(small_map + "places: {both: [later, G], later: a}");
  EXPECT_TRUE(scenario.places.at("both") == (Cells{Cell{2, 0}, Cell{4, 2}}));
}

TEST(Scenario, MetresFollowTheFrame) {
  const auto start_at = [](const std::string& origin, const std::string& point) {
    return parse(small_map + "frame: {origin: " + origin + ", cell_size: 0.05}\nagents: [{start: {metres: " + point +
                 "}}]")
        .agents.at(0)
        .start;
  };
  EXPECT_EQ(start_at("[0, 0]", "[0, 0]"), (Cell{0, 2}));
  EXPECT_EQ(start_at("[0, 0, 0]", "[0.15, 0.1]"), (Cell{3, 0}));
  EXPECT_EQ(start_at("[1, 2, 1.5707963]", "[0.875, 2.225]"), (Cell{4, 0}));
}

TEST(Scenario, KeysAndKeywordsIgnoreCase) {
  const Scenario scenario = parse(small_map + "Hazards: [{TYPE: Mover, route: [a], Ending: LOOP, jumps: True}]");
  EXPECT_TRUE(scenario.hazards.at(0) ==
              Hazard(Mover{.name = "hazard0", .route = {{2, 0}}, .ending = Ending::loop, .jumps = true}));
}

TEST(Scenario, WholeNumbersInAnySpelling) {
  for (const char* tick : {"1000000000000", "1e12", "1.0E+12", "1_000_000_000_000", "'1000000000000'"}) {
    EXPECT_EQ(agent_with(std::string("start: S, start_tick: ") + tick).start_tick, 1'000'000'000'000) << tick;
  }
}

TEST(Scenario, TopKeysThatBeginWithXOnlyHoldAnchors) {
  EXPECT_EQ(parse(small_map + "x-quick: &quick {speed: 3}\nagents: [{<<: *quick, start: S}]").agents.at(0).speed,
            Speed(3));
  EXPECT_TRUE(mentions(error_in(small_map + "agents: [{start: S, x-speed: 3}]"), "unknown key 'x-speed'"));
}

TEST(Scenario, ItsWarningsReachTheResultAndItsFile) {
  const Scenario scenario =
      parse(small_map + "agents: [{start: S, goal: a}]\nhazards: [{type: mover, route: [[1, 1]]}]");
  ASSERT_EQ(scenario.warnings.size(), 1U);
  EXPECT_EQ(parse(to_yaml(scenario)), scenario);
  const Result result = Planner{}.ask(scenario, Question::solve);
  EXPECT_EQ(result.warnings, scenario.warnings);
  EXPECT_EQ(parse_result(to_json(result, scenario), scenario).warnings, scenario.warnings);
  const Result from_world = Planner{}.ask(World::of(scenario), scenario.agents, Question::solve);
  EXPECT_EQ(to_json(from_world, scenario), to_json(result, scenario));
}

TEST(Scenario, WarnsOfARouteThroughAWall) {
  const auto warnings = warnings_in(small_map + "hazards:\n- {type: mover, name: g, route: [[0, 1], [4, 1]]}");
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "s.yaml:6: hazard 'g': its route passes through the wall at [1, 1]"));
  EXPECT_EQ(warnings_in(small_map + "hazards:\n" + repeated("- {type: mover, route: [[1, 1]]}\n", 200)).size(), 51U);
}

TEST(Scenario, ErrorsNameLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"hazard: []", ":5: unknown key 'hazard'; did you mean 'hazards'?"},
      {"agents:\n- start: S\n  gaol: G", ":7: agents[0]: unknown key 'gaol'; did you mean 'goal'?"},
      {"agents: [{start:S}]", "YAML needs a space after the colon"},
      {"agents: []\nagents: []", ":6: the key 'agents' is repeated; it is first on line 5"},
      {"agents: [{start: S, Start: G}]", "repeated in another letter case"},
      {"agents:\n- {name: x, start: S}\n- {name: x, start: G}", ":7: agents[1]: the name 'x' is repeated"},
      {"agents: [{name: agent1, start: S}, {start: G}]", "the name 'agent1' is repeated"},
      {"agents: {start: S}", "expected a list of agents"},
      {"agents: [{goal: G}]", "agents[0]: the key 'start' is missing"},
      {"agents:\n- name: x\n  start: [2, 1]", ":7: agent 'x': start [2, 1] is in a wall; cells are [x, y]"},
      {"agents: [{start: [0, 4]}]", "[0, 4] is off the map, which is 5 wide and 3 high; cells are [x, y]"},
      {"agents: [{start: [0.5, 1]}]", "expected a whole number, but found '0.5'"},
      {"agents: [{start: [4294967296, 0]}]", "over the limit"},
      {"agents: [{start: F}]", "agents[0].start: expected one cell, but 'F' is several cells"},
      {"agents: [{start: s}]", "letter case matters: did you mean 'S'?"},
      {"agents: [{start: S, via: [1, 0]}]", "write one cell as [[x, y]]"},
      {"agents: [{start: S, goal: {rect: [3, 0, 3, 1]}}]", "not wholly on the map"},
      {"agents: [{start: S, start_tick: -1}]", "start_tick: must not be negative"},
      {"agents: [{start: S, start_tick: 1e16}]", "over the limit of 1000000000000000"},
      {"agents: [{start: S, start_tick: 1000000000000000.5}]", "expected a whole number"},
      {"agents: [{start: S, speed: 0}]", "must be above 0"},
      {"agents: [{start: S, wait: maybe}]", "expected true or false, but found 'maybe'"},
      {"agents: [{start: {metres: [0, 0]}}]", "needs a 'frame'"},
      {"frame: {}\nagents: [{start: {metres: [1e300, 0]}}]", "metres is off the map"},
      {"frame: {cell_size: 0}", "frame.cell_size: must be above 0"},
      {"places: {S: [1, 0]}", "the map defines it too"},
      {"places: {edge: [1, 0]}", "'edge' is taken"},
      {"places: {p: q, q: p}", "is defined by itself"},
      {"hazards: [{typ: mover}]", "did you mean 'type'?"},
      {"hazards: [{type: fire}]", "expected spread, mover, timed or onset, but found 'fire'"},
      {"hazards: [{type: mover, route: [a], radius: -1}]", "radius must not be negative"},
      {"hazards: [{type: mover, route: []}]", "needs at least one cell"},
      {"hazards: [{type: timed, cells: a, during: [[3, 2]]}]", "during[0]: [3, 2] ends before it begins"},
      {"hazards: [{type: timed, cells: a, during: [2, 3]}]", "[[first, last]]"},
      {"hazards: [{type: timed, cells: a, during: [], every: 0}]", "every must be at least 1"},
      {"hazards: [{type: onset, ticks: [[1], [2], [3]]}]", "ticks[0]: expected a row as wide as the map"},
      {"rules: {order: \"\\e[2J\"}", "found '\\x1b[2J'"},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_TRUE(mentions(error_in(small_map + text), cause));
  }
}

TEST(Scenario, OtherFilesAreExplained) {
  EXPECT_TRUE(mentions(error_in(" \n"), "s.yaml: the file is empty"));
  EXPECT_TRUE(mentions(error_in("hello"), "not recognised"));
  EXPECT_TRUE(mentions(error_in("map: [..]"), "begins with 'sidestep: 1'"));
  EXPECT_TRUE(mentions(error_in("sidestep: 2\nfloors: 3"), "use a newer Sidestep"));
  EXPECT_TRUE(mentions(error_in(R"({"sidestep": 1, "question": "solve"})"), "this is a result"));
}

TEST(MapFile, IsSoughtBesideTheScenario) {
  const Folder folder;
  const auto map = folder.write("maps/floor 1.txt", "S.#\r\n..G\r\n");
  const auto file =
      folder.write("s.yaml", "sidestep: 1\nmap: {file: 'maps\\floor 1.txt'}\nagents: [{start: S, goal: G}]");
  std::vector<std::filesystem::path> read;
  const Scenario scenario = load(file, {.on_file = [&](const auto& path) { read.push_back(path); }});
  EXPECT_TRUE(scenario.grid == Grid::from_rows({"..#", "..."}));
  EXPECT_EQ(read, (std::vector{file, map}));
}

TEST(MapFile, TakesOptionsAsKeysAndBringsAgents) {
  const Folder folder;
  folder.write("m.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
  folder.write("m.scen", "version 1\n" + repeated("0\tm.map\t3\t1\t0\t0\t2\t0\t2\n", 3));
  folder.write("p.txt", "Agent 0: (0,1)->(0,2)->\n");
  const auto file = folder.write(
      "s.yaml", "sidestep: 1\nmap: {file: m.map, scen: m.scen, agents: 1, paths: p.txt}\nagents: [{start: [1, 0]}]");
  const Scenario scenario = load(file);
  ASSERT_EQ(scenario.agents.size(), 2U);
  EXPECT_EQ(scenario.agents[0].start, (Cell{1, 0}));
  EXPECT_EQ(scenario.agents[1].name, "agent1");
  EXPECT_EQ(scenario.hazards.size(), 1U);
  EXPECT_EQ(load(file, {.agents = 2}).agents.size(), 3U);
  EXPECT_EQ(parse(small_map, "s.yaml", {.paths = folder / "p.txt"}).hazards.size(), 1U);
  EXPECT_TRUE(mentions(error_from([] { return parse(small_map, "s.yaml", {.walls = "Walls"}); }), "walls"));
}

TEST(MapFile, FaultsPointAtTheKey) {
  const Folder folder;
  const auto error_for = [&](const std::string& name) {
    return error_from([&] { return load(folder.write("s.yaml", "sidestep: 1\nmap: {file: " + name + "}")); });
  };
  EXPECT_TRUE(mentions(error_for("gone.map"), "s.yaml:2: map.file: "));
  EXPECT_TRUE(mentions(error_for("s.yaml"), "does one name itself?"));
  EXPECT_TRUE(mentions(error_for("."), "Is a directory"));
}

}  // namespace
}  // namespace sidestep
