// Terrain, links, gates, keys, margins and floors in scenario files.
#include "formats/support.hpp"

namespace sidestep {
namespace {

Scenario parse_and_rewrite(const std::string& text, const std::filesystem::path& name = "s.yaml") {
  Scenario scenario = parse(text, name);
  EXPECT_TRUE(parse(to_yaml(scenario)) == scenario) << to_yaml(scenario);
  EXPECT_TRUE(parse(to_json(scenario), "s.json") == scenario) << to_json(scenario);
  return scenario;
}

/// Lines 1 to 9. The cellar is columns 0 to 3, and the loft 5 to 7 of two rows.
const std::string two_floors = R"(sidestep: 1
map:
  floors:
    cellar: |
      #S.s
      #..#
      ####
    loft: ["s.G",
           "..#"]
)";

TEST(Worlds, TerrainLinksAndGates) {
  const Scenario scenario = parse_and_rewrite(small_map + R"(
terrain:
  - {cells: F, cost: 1.4, enter: [Right, up]}
  - {cells: a, leave: left}
  - {cells: G, cost: 1, enter: []}
links:
  - {from: S, to: G}
  - {from: a, to: G, cost: 7/2, both_ways: no, sealed: yes}
gates:
  - {cells: a, key: G}
  - {name: lift, cells: [0, 1], shut: [[2, 3]], every: 9, opaque: false}
  - {cells: [0, 2], shut: []}
)");
  const auto& places = scenario.places;
  const std::vector<Terrain> terrain{{places.at("F"), Cost{7, 5}, Directions{.right = true, .up = true}},
                                     {.cells = Cell{2, 0}, .leave = Directions{.left = true}},
                                     {Cell{4, 2}, Cost{1}, Directions{}}};
  const std::vector<Link> links{{{0, 0}, {4, 2}}, {{2, 0}, {4, 2}, Cost{7, 2}, false, true}};
  const std::vector<Gate> gates{
      {"gate0", Cell{2, 0}, Cell{4, 2}}, {"lift", Cell{0, 1}, {}, {{2, 3}}, 9, false}, {"gate2", Cell{0, 2}, {}, {}}};
  EXPECT_TRUE(scenario.terrain == terrain);
  EXPECT_TRUE(scenario.links == links);
  EXPECT_TRUE(scenario.gates == gates);
}

TEST(Worlds, AgentsAndSwitches) {
  const Scenario scenario = parse_and_rewrite(small_map + R"(
agents:
  - {start: S, via: [a, {at: G, dwell: 1e9}, {at: S}], collect: [G, [[1, 0], a]], diagonal_cost: 1.41, turn_cost: 1/2,
     heading: down, margin: 3, clearance: 1.5}
hazards:
  - {type: spread, sources: F, until: a}
  - {type: mover, route: G, until: a}
  - {type: timed, cells: G, during: [], until: a}
  - {type: onset, until: a, ticks: [[1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1]]}
)");
  const Agent expected{.name = "agent0",
                       .via = {Cell{2, 0}, Cell{4, 2}, Cell{0, 0}},
                       .diagonal_cost = {141, 100},
                       .turn_cost = {1, 2},
                       .heading = Heading::down,
                       .collect = {Cell{4, 2}, Cells{Cell{1, 0}, Cell{2, 0}}},
                       .dwell = {0, 1'000'000'000},
                       .margin = 3,
                       .clearance = 1.5};
  EXPECT_TRUE(scenario.agents.at(0) == expected);
  for (const Hazard& hazard : scenario.hazards) {
    EXPECT_TRUE(std::visit([](const auto& kind) { return kind.until == Cell{2, 0}; }, hazard));
  }
}

TEST(Worlds, ErrorsNameThePlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"terrain: [{cells: a, cost: 0.5}]", ":5: the terrain: cost must be at least 1"},
      {"terrain: [{cells: a, cost: 1e10}]", ":5: terrain[0].cost: "},
      {"terrain: [{cells: a, enter: [north]}]", "terrain[0].enter[0]: expected right, down, left or up"},
      {"terrain: [{cells: a, cots: 2}]", "did you mean 'cost'?"},
      {"terrain: {cells: a}", "expected a list of terrain entries"},
      {"terrain: [{cells: a, cost: 100004/100003}, {cells: G, cost: 100020/100019}]", ":5: the common denominator"},
      {"terrain: [{cells: a,\u00A0cost: 2}]", "holds a no-break space"},
      {"terrain: [{cells: ['1', '0']}]", "write a cell's numbers without quotes"},
      {"links: [{from: S, to: F}]", "links[0].to: expected one cell, but 'F' is several cells"},
      {"links: [{from: S, to: [1, 1]}]", "is a wall"},
      {"links: [{from: S, to: G}, {from: G, to: S}]", ":5: two links give the step"},
      {"gates: [{key: a}]", "gates[0]: the key 'cells' is missing"},
      {"gates: [{name: x, cells: a},\n  {name: x, cells: G}]", ":6: gates[1]: the name 'x' is repeated"},
      {"gates: [{name: x, cells: a}]\nhazards: [{type: mover, name: x, route: G}]", ":5: a gate and a hazard"},
      {"gates: [{cells: a, shut: [1, 2]}]", "write a single one as [[first, last]]"},
      {"agents: [{start: S, collect: [a, {at: G, dwell: 2}]}]", "collect[1]: only a stop of 'via'"},
      {"agents: [{start: S, via: [{at: G, dwell: -2}]}]", "via[0].dwell: must not be negative"},
      {"agents: [{start: S, via: [{dwell: 2}]}]", "via[0]: the key 'at' is missing"},
      {"agents: [{start: S, collect: [" + repeated("a, ", 1001) + "]}]", "over the limit of 1000"},
      {"agents: [{start: S, moves: 8,\n  turn_cost: 1}]", ":6: agent 'agent0': turn_cost needs moves: 4"},
      {"agents: [{start: {floor: loft, at: S}}]", "the map has no 'floors'"},
  };
  for (const auto& [text, part] : cases) {
    EXPECT_TRUE(mentions(error_in(small_map + text), part));
  }
}

TEST(Worlds, AGoalOfWallsIsAWarning) {
  const auto warnings = warnings_in("sidestep: 1\nmap: ['###', '#S#', '###']\nagents: [{start: S, goal: edge}]");
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(mentions(warnings[0], "s.yaml:3: agent 'agent0': its goal has no floor cell"));
}

TEST(Floors, LieSideBySide) {
  const Scenario scenario = parse_and_rewrite(two_floors);
  EXPECT_TRUE(scenario.grid == Grid::from_rows({"#...#...", "#..##..#", "########"}));
  EXPECT_TRUE((scenario.floors == std::vector<Floor>{{"cellar", {0, 0, 4, 3}}, {"loft", {5, 0, 3, 2}}}));
  EXPECT_TRUE(scenario.places.at("loft") == (Rect{5, 0, 3, 2}));
  EXPECT_TRUE(scenario.places.at("s") == (Cells{Cell{3, 0}, Cell{5, 0}}));
}

TEST(Floors, HaveTheirOwnCoordinatesAndNames) {
  const Scenario scenario = parse_and_rewrite(two_floors + R"(
frame: {cell_size: 2}
places: {corner: [6, 1], lamp: {floor: loft, at: corner}}
links: [{from: {floor: cellar, at: s}, to: {floor: loft, at: s}}]
agents:
  - start: {floor: loft, at: {metres: [1, 1]}}
    goal: {floor: loft, at: [G, {rect: [0, 1, 2, 1]}]}
    via: [{floor: loft, at: [1, 0], dwell: 2}, {at: {floor: loft, at: edge}}, lamp]
hazards: [{type: mover, route: {floor: loft, at: [s, {at: [1, 1], pause: 4}]}}]
)");
  EXPECT_TRUE((scenario.links.at(0) == Link{{3, 0}, {5, 0}}));
  Cells goal = Cell{7, 0};
  goal.add(Rect{5, 1, 2, 1});
  const Agent expected{
      .name = "agent0", .start = {5, 1}, .goal = goal, .via = {Cell{6, 0}, Rect{5, 0, 3, 2}, Cell{6, 1}}, .dwell = {2}};
  EXPECT_TRUE(scenario.agents.at(0) == expected);
  EXPECT_TRUE((std::get<Mover>(scenario.hazards.at(0)).route == std::vector<Waypoint>{{5, 0}, {Cell{6, 1}, 4}}));
}

TEST(Floors, BringWhatTheirFilesHold) {
  const Folder folder;
  folder.write("storey.yaml", R"(
sidestep: 1
map: S.a
frame: {origin: [10, 0]}
terrain: [{cells: a, cost: 2}]
links: [{from: S, to: a}]
agents: [{start: S, via: [{at: a, dwell: 1}]}]
hazards: [{type: mover, name: guard, route: a}, {type: onset, ticks: [[1, 2, 3]]}]
)");
  const Scenario scenario = parse_and_rewrite(R"(
sidestep: 1
map: {floors: {1: {file: storey.yaml}, 2: {file: storey.yaml}}}
terrain: [{cells: {floor: 2, at: {metres: [11.5, 0.5]}}, cost: 3}]
)",
                                              folder / "s.yaml");
  EXPECT_TRUE((scenario.agents.at(1) == Agent{.name = "agent1", .start = {4, 0}, .via = {Cell{6, 0}}, .dwell = {1}}));
  EXPECT_TRUE((scenario.hazards.at(2) == Hazard{Mover{"guard_2", {{6, 0}}}}));
  EXPECT_TRUE((scenario.hazards.at(3) == Hazard{Onset{"hazard3", {forever, forever, forever, forever, 1, 2, 3}}}));
  EXPECT_TRUE((scenario.links.at(1) == Link{{4, 0}, {6, 0}}));
  EXPECT_TRUE((scenario.terrain == std::vector<Terrain>{{Cell{2, 0}, 2}, {Cell{6, 0}, 2}, {Cell{5, 0}, 3}}));
}

TEST(Floors, ErrorsNameThePlaceAndCause) {
  const std::string head = "sidestep: 1\nmap:\n  floors:\n";
  const std::string wide = std::string(20'000, '.') + '\n';
  const std::vector<std::pair<std::string, std::string>> cases = {
      {two_floors + "places: {p: {floor: lft, at: s}}", ":10: places.p.floor: no floor has the name 'lft'; the near"},
      {two_floors + "places: {p: {floor: loft, at: S}}", "no cell of the floor 'loft' has the name 'S'"},
      {two_floors + "places: {p: {floor: loft, at: [0, 2]}}", "is off the floor 'loft', which is 3 wide and 2 high"},
      {two_floors + "places: {p: {floor: cellar, at: {rect: [2, 0, 3, 1]}}}", "not wholly on the floor 'cellar'"},
      {two_floors + "places: {loft: s}", "the name 'loft' is repeated"},
      {head, "expected the name of each floor"},
      {head + "    a: .a.", "the name 'a' is repeated"},
      {head + "    edge: ...", "a floor needs a name of its own"},
      {head + "    a: " + wide + "    b: " + wide, "the limit is 32768 a side"},
      {head + "    a:\n      ###\n      S.G\n      ###", ":4: map.floors: YAML takes rows of 'a' for comments"},
      {head + "    a:\n      ###\n      #.#", "for comments"},
      {head + "    a: |\n      #.#\n    ###", "for comments"},
      {"sidestep: 1\nmap: {flors: {a: .}}", "did you mean 'floors'?"},
  };
  for (const auto& [text, part] : cases) {
    EXPECT_TRUE(mentions(error_in(text), part));
  }
}

TEST(Floors, ThatNoFileCouldHoldAreNotWritten) {
  Scenario scenario = parse(two_floors);
  scenario.grid.set_wall({4, 0}, false);
  EXPECT_TRUE(mentions(error_from([&] { return to_yaml(scenario); }), "one column of wall between"));
}

TEST(Places, ThatDoubleAreRefusedBeforeTheyAreBuilt) {
  std::string text = small_map + "places:\n  p40: a\n";
  for (int i = 0; i < 40; ++i) {
    text += "  p" + std::to_string(i) + ": [" + repeated("p" + std::to_string(i + 1) + ", ", 2) + "]\n";
  }
  EXPECT_TRUE(mentions(error_from([&] { return parse(text, "s.yaml", {.limits = {.max_memory = 1U << 20U}}); }),
                       "more than the limit of 50000000 rectangles"));
}

}  // namespace
}  // namespace sidestep
