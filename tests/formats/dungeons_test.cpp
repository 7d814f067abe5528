// Items, levers, energy, slides, sizes and sweeps in scenario and result files.
#include "formats/support.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep {
namespace {

/// Lines 1 to 6.
const std::string stocked_map = small_map + "items: [{name: key, cells: a}]\nlevers: [{name: winch, cells: G}]\n";

TEST(Dungeons, EveryKeyIsReadAndWritten) {
  const Scenario scenario = load(SIDESTEP_SOURCE_DIR "/tests/fuzz/corpus/yaml/dungeon.yaml");
  const std::vector<Terrain> terrain{{.cells = scenario.places.at("i"), .slide = Slide::ahead},
                                     {.cells = Cell{5, 3}, .drain = 2, .slide = Slide::left},
                                     {.cells = Cell{7, 3}, .refill = 9, .sight = Visibility::cover},
                                     {.cells = Cell{3, 2}, .sight = Visibility::clear}};
  const std::vector<Item> items{{"key", Cell{3, 1}}, {"gem", {Cell{1, 3}, Cell{3, 3}}}};
  const std::vector<Lever> levers{{"winch", Cell{4, 2}}, {"button", Cell{3, 3}, true}};
  const std::vector<Gate> gates{
      {.name = "cellar", .cells = Cell{8, 3}, .spends = "key"},
      {.name = "vault", .cells = Cell{8, 2}, .needs = {{"gem", 2}, {"key", 1}}, .while_ = "button", .unless = "winch"}};
  const std::vector<Agent> agents{
      {.name = "hero", .start = {1, 1}, .goal = Cell{8, 1}, .energy = 12, .max_energy = 20, .drain = 1},
      {.name = "ogre", .start = {1, 1}, .goal = Cell{5, 1}, .size = {2, 2}}};
  const std::vector<Hazard> hazards{
      Mover{.name = "log", .route = {{5, 1}, {5, 3}}, .ending = Ending::wrap, .while_ = "winch", .size = {1, 2}},
      Mover{
          .name = "camera", .route = {{9, 3}}, .sight = Sight{2, 30, {}, Sweep{135, 225.5, 6, 2}}, .unless = "button"},
      Spread{.name = "gas", .sources = Cell{8, 3}, .start = 30, .while_ = "button"},
      Timed{.name = "darts", .cells = Cell{5, 1}, .during = {{0, 1}}, .every = 4, .unless = "winch"}};
  EXPECT_TRUE(scenario.terrain == terrain);
  EXPECT_TRUE(scenario.items == items);
  EXPECT_TRUE(scenario.levers == levers);
  EXPECT_TRUE(scenario.gates == gates);
  EXPECT_TRUE(scenario.agents == agents);
  EXPECT_TRUE(scenario.hazards == hazards);
  EXPECT_TRUE(parse(to_yaml(scenario)) == scenario) << to_yaml(scenario);
  EXPECT_TRUE(parse(to_json(scenario), "s.json") == scenario) << to_json(scenario);
}

TEST(Dungeons, AwkwardNamesOfItemsRoundTrip) {
  Scenario scenario{.grid = Grid(2, 1), .gates = {{.name = "door", .cells = Cell{1, 0}}}};
  for (const std::string& name :
       std::vector<std::string>{"null", "007", "#1", "a: b", "<<", "key", "Key", "鍵", repeated("x", 2000)}) {
    scenario.items.push_back({name, Cell{0, 0}});
    scenario.gates[0].needs[name] = 1;
  }
  EXPECT_TRUE(parse(to_yaml(scenario)) == scenario) << to_yaml(scenario);
  EXPECT_TRUE(parse(to_json(scenario), "s.json") == scenario);
}

TEST(Dungeons, ErrorsNameThePlaceAndCause) {
  const std::string camera = "hazards: [{type: mover, route: a, sight: {range: 2, ";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"gates:\n- {cells: a}\n- cells: G\n  spends: kye",
       ":10: gate 'gate1': spends names 'kye', but no item has that name; the nearest is 'key'"},
      {"gates: [{cells: a, needs: {winch: 1}}]", ":7: gate 'gate0': needs names 'winch', but no item"},
      {"gates: [{cells: a, while: key}]", "while names 'key', but no lever has that name; the nearest is 'winch'"},
      {"hazards:\n- {type: spread, sources: F, unless: Winch}", ":8: hazard 'hazard0': unless names 'Winch'"},
      {"gates: [{cells: a, needs: key}]", ":7: gates[0].needs: expected at least one item with its count"},
      {"gates: [{cells: a, needs: {}}]", "expected at least one item with its count"},
      {"gates: [{cells: a, needs: {key: 1, key: 2}}]", "repeated"},
      {"gates: [{cells: a, needs: {key: -1}}]", "needs must be from 0 to the limit of 1000000000, not -1"},
      {"gates: [{cells: a, needs: {key: 1}, key: G}]", "at most one of key, needs and spends"},
      {"gates: [{cells: a, spends: key, key: G}]", "key cannot go with spends"},
      {"gates: [{cells: a, spends: key, needs: {key: 1}}]", "needs cannot go with spends"},
      {"gates: [{cells: a, spends: key, shut: []}]", "shut cannot go with spends"},
      {"gates: [{cells: a, spends: key, every: 2}]", "every cannot go with spends"},
      {"gates: [{cells: a, spends: key, while: winch}]", "while cannot go with spends"},
      {"gates: [{cells: a, spends: key, unless: winch}]", "unless cannot go with spends"},
      {"gates:\n- {cells: F, spends: key}\n- {cells: [3, 2], spends: key}",
       ":9: gate 'gate1' shares [3, 2] with gate 'gate0'"},
      {"agents: [{start: S, energy: -1}]", ":7: agent 'agent0': energy must be from 0 to the limit of 1000000000"},
      {"agents: [{start: S, energy: 1, max_energy: 1000000001}]", "max_energy must be from 0"},
      {"agents: [{start: S, drain: 0.5}]", ":7: agents[0].drain: "},
      {"terrain: [{cells: a, drain: -2}]", "drain must be from 0"},
      {"terrain: [{cells: a, refill: 2e9}]", "refill must be from 0"},
      {"terrain: [{cells: a, slide: ice}]", "ahead"},
      {"terrain: [{cells: a, slide: up}]\nagents:\n- {start: S, moves: 8}",
       ":9: agent 'agent0': the terrain has a slide"},
      {"terrain: [{cells: a, slide: ahead}]\nagents: [{start: S, turn_cost: 1}]", "without a turn_cost"},
      {"agents: [{start: S, size: 2}]", "[width, height]"},
      {"agents: [{start: S, size: [0, 1]}]", "size needs a width and a height from 1 to the limit of 64"},
      {"agents: [{start: S, size: [2, 2]}]", "start [0, 0] leaves no room for its size: it would cover [1, 1], a wall"},
      {"agents: [{start: G, size: [2, 1]}]", "it would cover [5, 2], off the map"},
      {"agents: [{start: S, size: [2, 1], radius: 0.4}]", "size cannot go with a radius"},
      {"robot_radius: 0\nagents: [{start: S, size: [2, 1]}]", "size cannot go with a radius"},
      {"hazards: [{type: mover, route: a, size: [1, 65]}]", "size needs a width and a height"},
      {camera + "facing: 0, sweep: {from: 0, to: 90, ticks: 4}}}]", "both a facing and a sweep"},
      {camera + "sweep: {from: 0, to: 90, ticks: 0}}}]", "sweep needs ticks of at least 1"},
      {camera + "sweep: {from: 0, to: 90}}}]", "'ticks' is missing"}};
  for (const auto& [text, expected] : cases) {
    EXPECT_TRUE(mentions(error_in(stocked_map + text), expected));
  }
  EXPECT_TRUE(mentions(error_in(small_map + "items: [{name: x, cells: a}]\nlevers: [{name: x, cells: G}]"),
                       ":6: the name 'x' is repeated"));
  EXPECT_TRUE(mentions(error_in(small_map + "items: [{name: '', cells: a}]"), ":5: the item: name must not be empty"));
  EXPECT_TRUE(mentions(error_in(small_map + "gates: [{cells: a, spends: key}]"), "the scenario has no items"));
}

TEST(Dungeons, WhatIsIdleIsAccepted) {
  EXPECT_EQ(error_in(stocked_map + "gates: [{cells: [1, 1], spends: key}, {cells: [[1, 1], a, a], spends: key}]\n"
                                   "terrain: [{cells: a, slide: none}]\nagents: [{start: S, moves: 8}]"),
            "no error");
  EXPECT_TRUE(mentions(warnings_in(small_map + "agents: [{start: S, drain: 1}]").at(0), "it has no energy"));
}

TEST(Dungeons, JointLimits) {
  const auto refusal = [](const Scenario& scenario) { return error_from([&] { return World::of(scenario); }); };
  Scenario scenario{.grid = Grid(1100, 1000), .items = {{"coin", Rect{0, 0, 1000, 100}}, {"key", Cell{0, 0}}}};
  EXPECT_TRUE(mentions(refusal(scenario), "the items cover more than the limit of 100000 cells"));
  scenario.items.erase(scenario.items.begin());
  scenario.gates = {{.cells = Rect{0, 0, 1100, 1000}, .spends = "key"}};
  EXPECT_TRUE(mentions(refusal(scenario), "the gates that spend cover more than the limit of 1000000 cells"));
  for (int i = 0; i < 10'000; ++i) {
    scenario.gates.push_back({.cells = Cell{0, 0}, .needs = {{"key", i}}});
  }
  EXPECT_TRUE(mentions(refusal(scenario), "over the limit of 10000"));
}

TEST(Dungeons, QuestionsRefuseWhatTheyDoNotSupportByName) {
  const auto refusal = [](const std::string& text, Question question) {
    return error_from([&] { return Planner{}.ask(parse(text), question); });
  };
  const std::string hero = "agents: [{start: S, goal: G}]\n";
  for (const Question question : {Question::fleet, Question::slack}) {
    EXPECT_TRUE(mentions(refusal(stocked_map + hero + "gates: [{cells: a, spends: key}]", question),
                         "the scenario has 'items', 'spends', 'levers', which "));
    EXPECT_TRUE(mentions(refusal(small_map + hero + "terrain: [{cells: a, slide: up}]", question), "'slide'"));
    EXPECT_TRUE(mentions(refusal(small_map + "agents: [{start: S, goal: G, energy: 9}]", question), "'energy'"));
  }
  EXPECT_TRUE(mentions(refusal(small_map + "agents: [{start: S, size: [2, 1]}]", Question::fleet), "'size'"));
  EXPECT_TRUE(mentions(refusal(small_map + "agents: [{start: S}]", Question::stuck), "has no goal, and stuck"));
  EXPECT_TRUE(mentions(refusal(small_map + "agents: [{start: S, goal: G, wait: no}]", Question::stuck), "wait: true"));
}

TEST(Dungeons, AWorldChecksWhatJoinsIt) {
  const World world = World::of(parse(stocked_map + "terrain: [{cells: a, slide: ahead}]"));
  EXPECT_TRUE(mentions(error_from([&] {
                         return world.with(Spread{.sources = Cell{0, 0}, .while_ = "wnch"});
                       }),
                       "the nearest is 'winch'"));
  EXPECT_EQ(world.with(Spread{.sources = Cell{0, 0}, .while_ = "winch"}).hazards().size(), 1U);
  EXPECT_TRUE(mentions(error_from([&] {
                         return Planner{}.solve(world, {.goal = Cell{4, 2}, .moves = 8});
                       }),
                       "moves: 4"));
}

TEST(Dungeons, FloorsShareItemsButNotLevers) {
  const Folder folder;
  folder.write("wing.yaml", stocked_map + "gates: [{cells: F, unless: winch}, {cells: S, spends: key}]");
  const std::string floors = "sidestep: 1\nmap: {floors: {east: {file: wing.yaml}, west: {file: wing.yaml}}}\n";
  const Scenario scenario = parse(floors, folder / "s.yaml");
  EXPECT_TRUE((scenario.items == std::vector<Item>{{"key", {Cell{2, 0}, Cell{8, 0}}}}));
  EXPECT_TRUE((scenario.levers == std::vector<Lever>{{"winch", Cell{4, 2}}, {"winch_2", Cell{10, 2}}}));
  EXPECT_EQ(scenario.gates.at(0).unless, "winch");
  EXPECT_EQ(scenario.gates.at(2).unless, "winch_2");
  EXPECT_TRUE(mentions(error_from([&] { return parse(floors + "items: [{name: key, cells: S}]", folder / "s.yaml"); }),
                       ":3: the name 'key' is repeated"));
}

TEST(Dungeons, ResultsRoundTrip) {
  const Scenario scenario{.grid = Grid(4, 2)};
  Cells rested_on{Cell{1, 0}};
  rested_on.add(Rect{0, 1, 2, 1});
  const Answer answer{.name = "hero",
                      .verdict = Verdict::found,
                      .tick = 2,
                      .steps = {{{0, 0}, 0}, {{1, 0}, 1}},
                      .events = {{1, Event::What::take, "key"}, {1, Event::What::throw_, "winch"}},
                      .earliest = false,
                      .state = AgentState{rested_on, {"cellar"}, {}},
                      .holds = {{"gem", 2}},
                      .energy = 0,
                      .no_return = 1};
  const std::string json = to_json({.question = Question::stuck, .agents = {answer}}, scenario);
  EXPECT_TRUE(mentions(json, R"("events": [[1, "take", "key"], [1, "throw", "winch"]])"));
  EXPECT_TRUE(mentions(json, R"({"rested_on": [[1, 0], {"rect": [0, 1, 2, 1]}], "unlocked": ["cellar"], "on": []})"));
  EXPECT_TRUE(parse_result(json, scenario).agents.at(0) == answer) << json;

  const Result why{.question = Question::why, .why = Explanation{.short_of = {"key", "energy"}}};
  EXPECT_TRUE(parse_result(to_json(why, scenario), scenario).why == why.why);
}

TEST(Dungeons, ALargeAgentsPlanIsALargeMover) {
  const Folder folder;
  const Scenario scenario = parse(small_map + "agents: [{name: ogre, start: S, goal: a, size: [2, 1]}]");
  const Answer answer{.name = "ogre", .verdict = Verdict::found, .tick = 1, .steps = {{{0, 0}, 0}, {{1, 0}, 1}}};
  const auto plans = folder.write("r.json", to_json({.verdict = Verdict::found, .agents = {answer}}, scenario));
  EXPECT_EQ(std::get<Mover>(parse(small_map, "s.yaml", {.paths = plans}).hazards.at(0)).size, (Size{2, 1}));
}

}  // namespace
}  // namespace sidestep
