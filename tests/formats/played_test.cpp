// States, passing danger, jobs and edits in files.
#include "formats/support.hpp"
#include "io/schema/readers.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep {
namespace {

const std::filesystem::path seeds = SIDESTEP_SOURCE_DIR "/tests/fuzz/corpus";

void expect_round_trip(const Scenario& scenario) {
  EXPECT_TRUE(parse(to_yaml(scenario)) == scenario) << to_yaml(scenario);
  EXPECT_TRUE(parse(to_json(scenario), "s.json") == scenario) << to_json(scenario);
}

Edit edit_from(std::string_view text, const Scenario& origin) {
  formats::Loader loader;
  formats::Source source = loader.copy(text, "edit");
  source.decode();
  return formats::read_edit(formats::Document(source, loader).root(), origin, World::of(origin), loader);
}

TEST(Played, EveryKeyIsReadAndWritten) {
  const Scenario scenario = parse(content_of(seeds / "yaml/played.yaml"), seeds / "../files/played.yaml");
  constexpr Tick never = forever;
  const std::vector<Hazard> hazards{
      Spread{.name = "blast", .sources = Cell{0, 2}, .start = 9, .range = 2, .lasts = 3},
      Spread{
          .name = "fire", .sources = Cell{1, 2}, .start = 3, .since = 4, .reached = {{3, Cell{0, 2}}, {4, Cell{1, 2}}}},
      Onset{.name = "tide",
            .ticks = {1, 2, never, 4, never, never, never, never, 9, 8, 7, never},
            .clears = {7, 7, never, never, 0, 0, 0, 0, 20, 20, 20, 20}},
      Onset{.name = "ice", .clears = {never, 4, 0, never, never, never, never, never, never, never, never, 7}}};
  const AgentState hero{Cell{2, 0},   {"door"}, {"winch"},     {{"key", 2}}, Cost{3, 2},
                        Cost::zero(), 0,        Heading::down, {"winch"},    true};
  EXPECT_EQ(scenario.since, 4);
  EXPECT_TRUE(scenario.hazards == hazards) << to_yaml(scenario);
  EXPECT_TRUE(scenario.agents.at(0).state == hero);
  EXPECT_TRUE(scenario.agents.at(1).state == (AgentState{.turn_debt = Cost{}, .dwelt = 2}));
  EXPECT_TRUE(mentions(to_yaml(scenario), "state: {turn_debt: 1, dwelt: 2}}"));
  expect_round_trip(scenario);
}

TEST(Played, JobsAreReadAndWritten) {
  const Scenario scenario = load(seeds / "json/jobs.json");
  const std::vector<Job> jobs{{"job0", {Cell{0, 0}, Cell{3, 0}}, {0, 2}, 5},
                              {.name = "own", .via = {Cell{3, 1}}, .agent = "amr"}};
  EXPECT_TRUE(scenario.jobs == jobs);
  EXPECT_EQ(scenario.open_jobs, 1);
  EXPECT_TRUE(scenario.repeat_jobs);
  EXPECT_TRUE(scenario.park == Cells(Cell{0, 1}));
  expect_round_trip(scenario);
}

TEST(Played, AStuckAnswersStateWillDoForAnAgent) {
  const Scenario scenario =
      parse(small_map + "agents: [{start: S, state: {rested_on: [], unlocked: [], on: [], items: {}}}]");
  EXPECT_TRUE(scenario.agents.at(0).state == AgentState{});
  EXPECT_FALSE(mentions(to_yaml(scenario), "state"));
  const std::string json = to_json({.question = Question::stuck, .agents = {{.state = AgentState{}}}}, scenario);
  EXPECT_TRUE(mentions(json, R"("state": {"rested_on": [], "unlocked": [], "on": []})"));
}

TEST(Played, ResultsKeepTheirNewKeys) {
  const Scenario scenario = parse(small_map);
  const auto reread = [&](const char* name) {
    return parse_result(to_json(load_result(seeds / "result" / name, scenario), scenario), scenario);
  };
  const Result run = reread("dispatch.json");
  EXPECT_EQ(run.question, Question::dispatch);
  EXPECT_EQ(run.finished, 1);
  EXPECT_TRUE(run.jobs == (std::vector<JobRecord>{{"job0", "agent0", 0, 1}, {"job1", "agent1", 2}}));
  EXPECT_EQ(run.stalled, std::vector<std::string>{"job2"});
  EXPECT_EQ(run.agents.at(0).through, 4);
  const Result fleet = reread("set_aside.json");
  EXPECT_EQ(fleet.culprits, std::vector<std::string>{"agent1"});
  EXPECT_EQ(fleet.set_aside, fleet.culprits);
  EXPECT_EQ(fleet.reason, "agent1 cannot stay.");
  EXPECT_EQ(fleet.why.value().blocking, std::vector<std::string>{"hazard2"});
}

TEST(Played, ErrorsNameThePlaceAndCause) {
  const std::string stocked = small_map + "items: [{name: key, cells: a}]\nlevers: [{name: winch, cells: G}]\n";
  const std::string agent =
      "gates: [{name: door, cells: F, spends: key}, {name: arch, cells: G}]\nagents:\n- start: S\n  ";
  const std::string spread = "hazards: [{type: spread, sources: F, ";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {agent + "state:\n    on: winch\n    items: {kye: 1}",
       ":12: agent 'agent0': state.items names 'kye', but no item"},
      {agent + "state: {items: {key: -1}}", "state.items must be from 0 to the limit"},
      {agent + "state: {on: key}", "state.on names 'key', but no lever"},
      {agent + "state: {armed: [winch, winch]}", "state.armed names 'winch' twice"},
      {agent + "state: {unlocked: arch}", "no spending gate has that name; the nearest is 'door'"},
      {agent + "state: {rested_on: [9, 9]}", ":10: agents[0].state.rested_on: [9, 9] is off the map"},
      {agent + "state: {rested: a}", "did you mean 'rested_on'?"},
      {agent + "state: {dwelt: 1}", "state.dwelt needs a start that is on the first stop"},
      {agent + "via: [{at: S, dwell: 2}]\n  state: {dwelt: 2}", "less than the first stop's dwell, which is 2"},
      {agent + "via: [{at: S, dwell: 2}]\n  state: {dwelt: 1, debt: 1}", "state.debt cannot go with"},
      {agent + "turn_cost: 1\n  state: {turn_debt: 1}", "needs an agent with a turn_cost and a heading"},
      {agent + "start_tick: 6\nsince: 7", ":10: agent 'agent0': start_tick is 6, but the world was edited at tick 7"},
      {spread + "lasts: 0}]", ":7: hazard 'hazard0': lasts must be at least 1"},
      {spread + "range: -1}]", ":7: hazards[0].range"},
      {spread + "start: 2, since: 1}]", "since is before its start"},
      {spread + "reached: [{tick: 0, cells: F}]}]", "reached needs since"},
      {spread + "since: 1, reached: [{tick: 2, cells: F}]}]", "reached has the tick 2, which is after its since"},
      {"hazards: [{type: onset}]", "'ticks' is missing"},
      {"hazards: [{type: onset, clears: [[1]]}]", "hazards[0].clears: the table has 1 rows, but the map has 3"},
      {"hazards: [{type: onset, clears_seconds: []}]", "needs a 'frame'"},
      {"jobs:\n- {via: a}\n- {release: 1}", ":9: job 'job1': via needs at least one stop"},
      {"agents: [{name: amr, start: S}]\njobs:\n- {via: a, agent: arm}",
       ":9: job 'job0': agent names 'arm', but no agent"},
      {"jobs: [{name: x, via: a}, {name: x, via: G}]", "the name 'x' is repeated"},
      {"open_jobs: 0", ":7: open_jobs"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_TRUE(mentions(error_in(stocked + text), cause));
  }
}

TEST(Played, TablesTheWrongWayRoundAreWarnedOf) {
  const auto warnings =
      warnings_in("sidestep: 1\nmap: [..]\nhazards: [{type: onset, ticks: [[1, 5]], clears: [[1, 4]]}]");
  EXPECT_TRUE(mentions(warnings.at(0), ":3: hazard 'hazard0': [1, 0] clears before"));
}

TEST(Played, ClearsInTicksBesideSecondsIsInDoubt) {
  const std::string text =
      "sidestep: 1\nmap: [S]\nframe: {tick_seconds: 2}\nhazards: [{type: onset, seconds: [[2]], clears: [[8]]}]";
  EXPECT_TRUE(mentions(error_in(text), "name it 'clears_seconds'"));
  EXPECT_EQ(std::get<Onset>(parse(text, "s.yaml", {.guess = true}).hazards.at(0)).clears, std::vector<Tick>{8});
}

TEST(Played, ACellClearsWithTheLastOfItsDeadlyEntries) {
  const auto onset = [](const std::string& tables) {
    return std::get<Onset>(
        parse("sidestep: 1\nmap: [...]\nframe: {}\nhazards: [{type: onset, cell_size: 1.5, " + tables + "}]")
            .hazards.at(0));
  };
  EXPECT_EQ(onset("ticks: [[1, 4]], clears: [[3, 6]]").clears, (std::vector<Tick>{3, 6, 6}));
  EXPECT_EQ(onset("ticks: [[1, null]], clears: [[3, null]]").clears, (std::vector<Tick>{3, 3, forever}));
  EXPECT_EQ(onset("ticks: [[1, 4]], clears: [[3, null]]").clears, (std::vector<Tick>{3, forever, forever}));
  EXPECT_EQ(onset("clears: [[3, null]]").clears, (std::vector<Tick>{3, 3, forever}));
}

TEST(Played, AFloorKeepsItsStatesAndJobs) {
  const Folder folder;
  folder.write(
      "floor.yaml",
      "sidestep: 1\nmap: [Sk]\nitems: [{name: key, cells: k}]\nlevers: [{name: winch, cells: k}]\n"
      "gates: [{cells: k, spends: key}]\nhazards: [{type: onset, clears: [[null, 2]]}]\npark: k\n"
      "agents: [{start: S, state: {rested_on: k, on: winch, unlocked: gate0}}]\njobs: [{via: k, agent: agent0}]");
  const Scenario joined =
      parse("sidestep: 1\nmap: {floors: {a: {file: floor.yaml}, b: {file: floor.yaml}}}", folder / "s.yaml");
  EXPECT_TRUE(joined.agents.at(1).state == (AgentState{Cell{4, 0}, {"gate1"}, {"winch_2"}}));
  EXPECT_TRUE(joined.jobs.at(1) == (Job{.name = "job1", .via = {Cell{4, 0}}, .agent = "agent1"}));
  EXPECT_TRUE(joined.park == (Cells{Cell{1, 0}, Cell{4, 0}}));
  EXPECT_TRUE(joined.hazards.at(1) ==
              Hazard(Onset{.name = "hazard1", .clears = {forever, forever, forever, forever, 2}}));
}

TEST(Played, OnlyTheQuestionsThatNeedNoneAllowAWallOrNoStart) {
  const std::string walled = small_map + "agents: [{start: S, goal: [1, 1]}]";
  const std::string startless = small_map + "agents: [{goal: G}]";
  EXPECT_TRUE(mentions(error_in(walled), "goal [1, 1] is a wall"));
  EXPECT_TRUE(mentions(error_in(startless), "'start' is missing"));
  EXPECT_TRUE(parse(walled, "s.yaml", {.for_closest = true}).agents.at(0).goal == Cells(Cell{1, 1}));
  EXPECT_EQ(parse(startless, "s.yaml", {.for_travel = true}).agents.at(0).start, (Cell{4, 2}));
}

TEST(Played, AnEditIsReadWithTheScenariosNames) {
  const Scenario origin = parse(small_map);
  const Edit edit = edit_from(
      "{walls: a, floor: [1, 1], terrain: [{cells: G, cost: 2}, {cells: S, cost: .inf}], remove: door, add: ["
      "{type: spread, sources: S, lasts: 2}, {cells: G}, {type: Gate, cells: a}, {from: S, to: G, both_ways: false}]}",
      origin);
  const Edit expected{.walls = Cell{2, 0},
                      .floor = Cell{1, 1},
                      .terrain = {{.cells = Cell{4, 2}, .cost = Cost{2}}, {.cells = Cell{0, 0}, .enter = Directions{}}},
                      .add = {Hazard{Spread{.sources = Cell{0, 0}, .lasts = 2}}, Gate{.cells = Cell{4, 2}},
                              Gate{.cells = Cell{2, 0}}, Link{.from = {0, 0}, .to = {4, 2}, .both_ways = false}},
                      .remove = {"door"}};
  EXPECT_TRUE(edit == expected);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{wall: a}", "did you mean 'walls'?"},
      {"{floor: [5, 0]}", "edit:1: floor: [5, 0] is off the map"},
      {"{add: [{cells: a, during: [[0, 1]]}]}", "add[0]: the key 'type' is missing"},
      {"{terrain: [{cells: G, cost: inf}], add: [{from: S, to: G}]}", "a link leads into"},
      {"{terrain: [{cells: edge, cost: inf}, {cells: G, cost: 1}]}", "no later cost can lie over"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_TRUE(mentions(error_from([&, &bad = text] { return edit_from(bad, origin); }), cause));
  }
}

}  // namespace
}  // namespace sidestep
