#include "foreign/importing.hpp"
#include "io/import/foreign.hpp"

namespace sidestep {
namespace {

constexpr std::string_view open_map = "type octile\nheight 2\nwidth 3\nmap\n...\n...\n";
constexpr std::string_view eecbs_plans = "Agent 0: (0,0)->(0,1)->(0,1)->(0,2)->\nAgent 1: (1,2)->(1,1)->\n";
constexpr std::string_view lns2_plans = "Agent 0:(0,0)->(0,1)->(0,1)->(0,2)->\nAgent 1:(1,2)->(1,1)->\n";
constexpr std::string_view lacam_plans = "0:(0,0),(2,1),\n1:(1,0),(1,1),\n2:(1,0),(1,1),\n3:(2,0),(1,1),\n";
constexpr std::string_view sparse_schedule = R"(schedule:
  agent0: [{x: 0, y: 0, t: 0}, {x: 1, y: 0, t: 1}, {x: 2, y: 0, t: 3}]
  agent1: [{t: 0, x: 2, y: 1}, {t: 1, x: 1, y: 1}, {t: 9, x: 1, y: 1}]
statistics: {cost: 4}
)";

class Plans : public Importing {
 protected:
  std::vector<Hazard> movers_of(std::string_view plans, bool guess = false) {
    return read(open_map, {.paths = write("plans", plans), .guess = guess}).hazards;
  }

  testing::AssertionResult refuses_plans(std::string_view plans, std::string_view part) {
    return refuses(open_map, part, {.paths = write("plans", plans)});
  }

  std::optional<Fault> fault_on_bare_map(std::string_view plans) {
    Scenario scenario = read(open_map);
    const auto [result, agents] = foreign::parse_plans(plans, scenario);
    scenario.agents = agents;
    return check(scenario, result);
  }

  /// Two agents, with the starts and goals of the plans above.
  Scenario fleet_named(const std::string& first, const std::string& second) {
    return read("map: {dimensions: [3, 2]}\nagents:\n- {start: [0, 0], goal: [2, 0], name: " + first +
                "}\n- {start: [2, 1], goal: [1, 1], name: " + second + "}\n");
  }
};

TEST_F(Plans, EveryLayoutGivesTheSameMovers) {
  const std::vector<Hazard> expected{Mover{.name = "agent0", .route = {{0, 0}, {Cell{1, 0}, 1}, {2, 0}}},
                                     Mover{.name = "agent1", .route = {{2, 1}, {1, 1}}}};
  const std::string log = "agents=2\nsolved=1\nstarts=(0,0),(2,1),\ngoals=(2,0),(1,1),\nsolution=\n";
  for (const std::string_view plans : {eecbs_plans, lns2_plans, lacam_plans, sparse_schedule}) {
    EXPECT_EQ(movers_of(plans), expected) << plans;
    EXPECT_EQ(movers_of(as_windows_saves(plans)), expected) << plans;
    EXPECT_EQ(movers_of(as_utf16(plans)), expected) << plans;
    EXPECT_EQ(warnings(), "");
  }
  EXPECT_EQ(movers_of(log + std::string(lacam_plans)), expected);
  const Scenario bare = read(open_map);
  EXPECT_EQ(movers_of(to_json(parse_result(eecbs_plans, bare), bare)), expected);
  EXPECT_TRUE(refuses_plans(log, "no plan after"));
}

TEST_F(Plans, WarnOfWhatIsLeftOut) {
  EXPECT_EQ(movers_of("0:(0,0,X_PLUS),\n1:(0,0,Y_PLUS),\n2:(0,1,Y_PLUS),\n").size(), 1U);
  EXPECT_TRUE(warned("headings"));
  EXPECT_EQ(movers_of("schedule:\n  lost: []\n  late: [{x: 1, y: 1, t: 7}]\n", true),
            (std::vector<Hazard>{Mover{.name = "late", .route = {{1, 1}}, .start = 7}}));
  EXPECT_TRUE(warned("'lost' has an empty plan"));
  EXPECT_TRUE(std::get<Mover>(movers_of("Agent 0: (0,0)->(0,2)", true).front()).jumps);
  EXPECT_TRUE(warned("jumps"));
}

TEST_F(Plans, ThatLeaveARobotsPlaceOpenAreInDoubt) {
  EXPECT_TRUE(refuses_plans("schedule: {lost: []}", "'lost' has an empty plan"));
  EXPECT_TRUE(refuses_plans("Agent 0: (0,0)->(0,2)", "jumps"));
  EXPECT_EQ(
      movers_of(R"({"question": "solve", "verdict": "found", "agents": [{"steps": [[0, 0, 0], [2, 0, 1]]}]})").size(),
      1U);
}

TEST_F(Plans, AreHeldToTheEndsInTheSolversLog) {
  const std::string log = "agents=1\nsolved=0\nstarts=(0,0),\ngoals=(2,1),\nsolution=\n0:(0,0),\n1:(1,0),\n";
  EXPECT_EQ(fault_on_bare_map(log).value().rule, Rule::goal);
  EXPECT_EQ(fault_on_bare_map(edited(log, "starts=(0,0)", "starts=(0,1)")).value().rule, Rule::start);
  EXPECT_TRUE(fails_with("gave up", [&] { fault_on_bare_map(edited(log, "goals=(2,1),\n", "")); }));
  EXPECT_TRUE(
      fails_with(":4: the log lists 2 robots", [&] { fault_on_bare_map(edited(log, "(2,1),", "(2,1),(0,1)")); }));
}

TEST_F(Plans, DamagedOnesAreRefusedByLine) {
  EXPECT_TRUE(refuses_plans("0:(0,0),(1,1),\n1:(0,0),\n", "plans:2: tick 1 has 1 robot"));
  EXPECT_TRUE(refuses_plans("0:(0,0),\n2:(0,0),\n", "plans:2: expected tick 1"));
  EXPECT_TRUE(refuses_plans("Agent 0: (0,0)->\nAgent 1: (1,1)->(1,", "plans:2: expected a whole number"));
  EXPECT_TRUE(refuses_plans("Agent 0: (2,0)->", "off the"));
  EXPECT_TRUE(refuses_plans("a:\n- {t: 0.0, x: 0, y: 0}\n- {t: 0.4, x: 0.2, y: 0}\n", "continuous time"));
  EXPECT_TRUE(refuses_plans("a: [{t: 2, x: 0, y: 0}, {t: 2, x: 1, y: 0}]", "ticks must rise"));
  EXPECT_TRUE(refuses_plans(open_map, "--paths needs plans"));
  EXPECT_TRUE(refuses(lacam_plans, "plans but no map"));
  EXPECT_TRUE(refuses(sparse_schedule, "plans but no map"));
}

TEST_F(Plans, MoversKeepClearOfTheScenariosNames) {
  const Scenario scenario =
      read("sidestep: 1\nmap: ['...', '...']\nhazards: [{type: mover, name: agent0, route: [[0, 1]]}]",
           {.paths = write("plans", eecbs_plans)});
  EXPECT_EQ(name_of(scenario.hazards.at(1)), "agent0_2");
}

TEST_F(Plans, AreCheckedAgainstOneAnother) {
  EXPECT_EQ(fault_on_bare_map(eecbs_plans), std::nullopt);
  EXPECT_EQ(fault_on_bare_map("0:(0,0),(1,0),\n1:(1,0),(0,0),\n").value().rule, Rule::swap);
  const Fault into_parked = fault_on_bare_map("Agent 0: (0,2)->\nAgent 1: (0,0)->(0,1)->(0,2)->(1,2)->\n").value();
  EXPECT_EQ(into_parked.rule, Rule::collision);
  EXPECT_EQ(into_parked.tick, 2);
  EXPECT_TRUE(fails_with(":1: the plan of 'agent0' starts or ends at [0, 2]",
                         [&] { fault_on_bare_map("Agent 0: (1,0)->(2,0)"); }));
}

TEST_F(Plans, ArePairedWithAgentsByNameOrPosition) {
  const Scenario renamed = fleet_named("agent1", "agent0");
  EXPECT_EQ(check(renamed, parse_result(sparse_schedule, renamed)), std::nullopt);
  const Scenario named = fleet_named("zed", "amy");
  const std::string sorted = "schedule:\n  amy: [{x: 2, y: 1, t: 0}, {x: 1, y: 1, t: 1}]\n  zed: []\n";
  EXPECT_EQ(check(named, parse_result(sorted, named)).value().agent, "zed");
  EXPECT_TRUE(fails_with("--agents 1", [&] { return parse_result("Agent 0: (0,0)->", named); }));
}

TEST_F(Plans, AreWrittenAsEachSolverWritesThem) {
  const Scenario scenario = fleet_named("'no'", "'a: \"b\" #c'");
  const Result result = parse_result(eecbs_plans, scenario);
  EXPECT_EQ(foreign::write_plans(result, foreign::PlanFormat::eecbs), eecbs_plans);
  EXPECT_EQ(foreign::write_plans(result, foreign::PlanFormat::lns2), lns2_plans);
  EXPECT_EQ(foreign::write_plans(result, foreign::PlanFormat::lacam), lacam_plans);
  EXPECT_EQ(parse_result(foreign::write_plans(result, foreign::PlanFormat::lmrp), read(open_map)).agents,
            result.agents);
  EXPECT_EQ(foreign::plan_caveat(scenario), std::nullopt);
  EXPECT_NE(foreign::plan_caveat({.agents = {{.goal = Cell{}}}}), std::nullopt);
  EXPECT_EQ(foreign::plan_caveat({.agents = {Agent{}}}), std::nullopt) << "one without a goal stays";
}

TEST_F(Plans, AreNotWrittenWhereTheLayoutCannotHoldThem) {
  const Result late{.agents = {{.steps = {{{0, 0}, 5}}}}};
  EXPECT_TRUE(fails_with("starts at tick 5", [&] { return write_plans(late, foreign::PlanFormat::eecbs); }));
  const auto lmrp = foreign::PlanFormat::lmrp;
  const std::vector<Agent> parked{{.name = "van", .start_tick = 5, .parked = true}};
  EXPECT_TRUE(fails_with("'van' is parked", [&] { return write_plans(late, lmrp, parked); }));
  const Result relay{
      .agents = {{.name = "a", .steps = {{{0, 0}, 0}}}, {.name = "b", .steps = {{{1, 0}, 0}, {{0, 0}, 1}}}}};
  const std::vector<Agent> leaver{{.name = "a", .goal = Cell{0, 0}}};
  EXPECT_TRUE(fails_with("'b' would run into it in tick 1", [&] { return write_plans(relay, lmrp, leaver); }));
  const Result lifted{.agents = {{.name = "cart", .steps = {{{0, 0}, 0}, {{0, 2}, 4}}}}};
  EXPECT_TRUE(fails_with("'cart' takes a link in tick 4", [&] { return write_plans(lifted, lmrp); }));
  const Result unloading{.agents = {{.tick = 6, .steps = {{{0, 0}, 0}, {{0, 1}, 1}}}}};
  EXPECT_TRUE(fails_with("arrives at tick 6", [&] { return write_plans(unloading, lmrp); }));
  const Result slow{.agents = {{.steps = {{{0, 0}, 0}, {{1, 0}, 1'000'000'000'000}}}}};
  EXPECT_TRUE(fails_with("the limit is", [&] { return write_plans(slow, foreign::PlanFormat::lacam); }));
}

}  // namespace
}  // namespace sidestep
