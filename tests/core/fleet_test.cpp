// One small case for each rule of fleets, for each way in which priorities fail, and for each kind of culprit.
#include <algorithm>
#include <array>

#include "core/fleet_trial.hpp"
#include "core/judge.hpp"
#include "core/sketch.hpp"
#include "planner/planner_access.hpp"

namespace sidestep::trials {
namespace {

/// The robot from S stays on G, and another goes between two more letters.
Sketch two_robots(std::initializer_list<std::string_view> rows, char from, char to) {
  Sketch map(rows);
  map.agent().at_goal = AtGoal::stay;
  map.agents.push_back({.start = map.at(from), .goal = map.at(to), .at_goal = AtGoal::stay});
  return map;
}

std::optional<Tick> least_sum_of_costs(const Scenario& scenario) {
  reference::Dangers dangers(scenario);
  const reference::JointAnswer answer = reference::solve_jointly(dangers, 1'000'000);
  EXPECT_TRUE(answer.decided);
  return answer.least_sum_of_costs;
}

/// Empty unless found.
Ticks arrivals(const Scenario& scenario) {
  Ticks ticks;
  for (const Answer& answer : judged(scenario, Question::fleet).agents) {
    if (answer.tick) {
      ticks.push_back(*answer.tick);
    }
  }
  return ticks;
}

TEST(Fleet, OneRobotGivesWayInABay) {
  const Sketch map = two_robots({"G.....S", "####.##"}, 'G', 'S');
  const Result result = judged(map, Question::fleet);
  EXPECT_EQ(result.costs.value().sum_of_costs, 15);
  EXPECT_EQ(result.costs.value().sum_of_costs_bound, 12);
}

TEST(Fleet, PassesWhereNeitherRobotCanGoFirst) {
  // Both are as far from the bay, so the one that drives straight on must wait for the other to get in.
  const Sketch map = two_robots({"###.###", "S.....G"}, 'G', 'S');
  EXPECT_EQ(least_sum_of_costs(map), 8 + 7);
  EXPECT_EQ(judged(map, Question::fleet).verdict, Verdict::found);
  const Result by_priority = checked(map, Question::fleet, {.order = FleetOrder::given});
  EXPECT_EQ(by_priority.limit, Limit::retries);
}

TEST(Fleet, TradesTheArmsOfAJunction) {
  const Sketch map = two_robots({"S#", "..", "G#"}, 'G', 'S');
  EXPECT_EQ(least_sum_of_costs(map), 4 + 3);
  EXPECT_EQ(judged(map, Question::fleet).verdict, Verdict::found);
}

TEST(Fleet, ProvesThatRobotsCannotPassInALane) {
  Sketch map = two_robots({"S....G"}, 'G', 'S');
  EXPECT_EQ(least_sum_of_costs(map), impossible);
  EXPECT_EQ(judged(map, Question::fleet).verdict, Verdict::impossible);
  map.rules.swaps = Swaps::allowed;
  EXPECT_EQ(arrivals(map), (Ticks{5, 5}));
}

TEST(Fleet, AnIdleRobotMakesWayAndComesBack) {
  Sketch map{"##.##", "S.I.G"};
  map.agents.push_back({.start = map.at('I')});
  EXPECT_EQ(arrivals(map), (Ticks{4, 3}));
  map.agent().goal = Cell{1, 1};
  EXPECT_EQ(arrivals(map), (Ticks{1, 0}));
}

TEST(Fleet, AMarginForbidsFollowing) {
  Sketch map = two_robots({"ST..Gt"}, 'T', 't');
  EXPECT_EQ(arrivals(map), (Ticks{4, 4}));
  for (const std::size_t careful : {0, 1}) {
    Sketch wary = map;
    wary.agents[careful].margin = 2;
    EXPECT_EQ(arrivals(wary), (Ticks{6, 4}));
  }
}

TEST(Fleet, AClearanceKeepsRobotsFromTheNextLane) {
  // Two cells from the lane, a robot dwells through tick 9 and is then gone.
  Sketch map = two_robots({"##T##", "#####", "S...G"}, 'T', 'T');
  map.agents[1] = {.start = map.at('T'), .goal = map.at('T'), .via = {map.at('T')}, .dwell = {9}, .clearance = 1.9};
  EXPECT_EQ(arrivals(map), (Ticks{4, 9}));
  map.agents[1].clearance = 2;
  EXPECT_EQ(arrivals(map), (Ticks{12, 9}));
}

TEST(Fleet, AParkedRobotBlocksUntilItSetsOut) {
  Sketch map = two_robots({"#t##", "ST.G"}, 'T', 't');
  map.agents[1].start_tick = 20;
  EXPECT_EQ(arrivals(map), (Ticks{3, 21}));
  map.agents[1].parked = true;
  EXPECT_EQ(arrivals(map), (Ticks{23, 21}));
}

TEST(Fleet, AFastRobotTrailsASlowOne) {
  Sketch map = two_robots({"ST.Gt"}, 'T', 't');
  map.agents[1].speed = {1, 3};
  EXPECT_EQ(arrivals(map), (Ticks{9, 9}));
}

TEST(Fleet, ARobotHoldsItsCellWhileItDwellsPaysAndTurns) {
  // The leader rests on p at 1 and dwells to 3, pays for m in 4 and 5, turns in 6 and leaves in 7.
  Sketch map = two_robots({"STpmG", "###t#"}, 'T', 't');
  map.terrain = {{.cells = map.at('m'), .cost = 2}};
  map.agents[1].via = {map.at('p')};
  map.agents[1].dwell = {2};
  map.agents[1].turn_cost = 1;
  EXPECT_EQ(arrivals(map), (Ticks{9, 7}));
}

TEST(Fleet, RobotsDoNotTradeTheEndsOfALink) {
  Sketch map = two_robots({"S#G"}, 'G', 'S');
  map.links = {{.from = map.at('S'), .to = map.at('G')}};
  EXPECT_EQ(judged(map, Question::fleet).verdict, Verdict::impossible);
  map.rules.swaps = Swaps::allowed;
  EXPECT_EQ(arrivals(map), (Ticks{1, 1}));
}

TEST(Fleet, EachRobotFetchesItsOwnKey) {
  // The second robot follows the first to the key, and must step aside to let it out.
  Sketch map{"kSTDG", "#.###"};
  map.agents.push_back({.start = map.at('T'), .goal = map.at('G')});
  map.gates = {{.cells = map.at('D'), .key = map.at('k')}};
  const Result result = judged(map, Question::fleet);
  EXPECT_EQ(result.costs.value().sum_of_costs_bound, 5 + 6);
  EXPECT_GT(result.costs.value().sum_of_costs, 5 + 6);
}

TEST(Fleet, RefusesAFastRobotByName) {
  Sketch map{"S.G"};
  map.agent().name = "racer";
  map.agent().speed = {3, 2};
  const std::string message = refusal([&] { (void)Planner().ask(map, Question::fleet); });
  EXPECT_TRUE(mentions(message, "racer") && mentions(message, "speed")) << message;
}

TEST(Fleet, ImprovingLowersTheCostAndCanBeCancelled) {
  Scenario hall{.grid = Grid(8, 8)};
  for (int i = 0; i < 32; ++i) {
    hall.agents.push_back({.start = {i % 8, i / 8}, .goal = Cell{7 - i * 3 % 8, 7 - i / 8}, .at_goal = AtGoal::stay});
  }
  const Tick first = checked(hall, Question::fleet).costs.value().sum_of_costs;
  EXPECT_LT(checked(hall, Question::fleet, {.improve = 400}).costs.value().sum_of_costs, first);
  const auto until_improving = [](const Progress& progress) { return !progress.sum_of_costs; };
  const Result stopped = checked(hall, Question::fleet, {.on_progress = until_improving, .improve = trillion});
  EXPECT_EQ(stopped.verdict, Verdict::found);
  EXPECT_EQ(stopped.limit, std::nullopt);
  EXPECT_LE(stopped.costs.value().sum_of_costs, first);
}

using Names = std::vector<std::string>;

/// Ways to make a robot other than plain.
const std::array<void (*)(Agent&), 6> real_robots{
    [](Agent& agent) { agent.turn_cost = 1; },
    [](Agent& agent) { agent.margin = 2; },
    [](Agent& agent) {
      agent.speed = agent.start.x % 2 == 0 ? Speed{1, 3} : Speed{};
    },
    [](Agent& agent) { agent.radius = 0.5; },
    [](Agent& agent) {
      std::tie(agent.via, agent.dwell) = std::pair{std::vector{agent.goal}, std::vector<Tick>{billion}};
    },
    [](Agent& agent) {
      std::tie(agent.turn_cost, agent.margin, agent.radius) = std::tuple{Cost{3, 2}, 1, 0.4};
    }};

TEST(Fleet, RealRobotsPassInABayAndNotWithoutOne) {
  for (const auto make_real : real_robots) {
    Sketch map = two_robots({"###.###", "S.....G"}, 'G', 'S');
    std::ranges::for_each(map.agents, make_real);
    EXPECT_EQ(checked(map, Question::fleet).verdict, Verdict::found);
    map.grid.set_wall({3, 0});
    EXPECT_EQ(checked(map, Question::fleet).verdict, Verdict::impossible);
  }
}

/// A hall of pillars, in which half of the cells are taken.
Scenario crowded_hall() {
  Scenario hall{.grid = Grid(9, 9)};
  std::vector<Cell> floor;
  for (int i = 0; i < 81; ++i) {
    i % 9 % 3 == 1 && i / 9 % 3 == 1 ? hall.grid.set_wall({i % 9, i / 9}) : floor.push_back({i % 9, i / 9});
  }
  for (std::size_t i = 0; i < 36; ++i) {
    hall.agents.push_back({.start = floor[2 * i], .goal = floor[(31 * i + 40) % 72], .at_goal = AtGoal::stay});
  }
  return hall;
}

TEST(Fleet, ACrowdOfRealRobotsIsPlannedAndImproved) {
  for (const auto make_real : real_robots) {
    Scenario hall = crowded_hall();
    std::ranges::for_each(hall.agents, make_real);
    hall.hazards = {Timed{.cells = Cell{3, 4}, .during = {{20, 25}}}};
    const Tick first = checked(hall, Question::fleet).costs.value().sum_of_costs;
    EXPECT_LE(checked(hall, Question::fleet, {.improve = 8}).costs.value().sum_of_costs, first);
  }
}

TEST(Fleet, ImprovingThatIsCancelledKeepsTheOrderOfSteps) {
  Scenario hall = crowded_hall();
  std::ranges::for_each(hall.agents, [](Agent& agent) { agent.margin = 1; });
  const auto until_improving = [](const Progress& progress) { return !progress.sum_of_costs; };
  const Result stopped = checked(hall, Question::fleet, {.on_progress = until_improving, .improve = trillion});
  EXPECT_EQ(stopped.verdict, Verdict::found);
  EXPECT_FALSE(stopped.waits_for.value().empty());
}

/// Twenty robots cross a hall. Below it, behind a wall, lies a lane.
Scenario hall_and_lane() {
  Scenario map{.grid = Grid(30, 12)};
  for (int x = 0; x < 30; ++x) {
    map.grid.set_wall({x, 10});
  }
  for (int i = 0; i < 20; ++i) {
    map.agents.push_back({.start = {i, 0}, .goal = Cell{29 - i, 9}, .at_goal = AtGoal::stay, .turn_cost = 1});
  }
  return map;
}

TEST(Culprits, AreTheRobotsThatMeetInALane) {
  Scenario map = hall_and_lane();
  map.agents[4].start = {0, 11};
  map.agents[4].goal = Cell{25, 11};
  map.agents[9].start = {29, 11};
  map.agents[9].goal = Cell{3, 11};
  const Result result = checked(map, Question::fleet);
  EXPECT_EQ(result.verdict, Verdict::impossible);
  EXPECT_EQ(result.culprits, (Names{"agent4", "agent9"}));
  EXPECT_EQ(result.why, std::nullopt);
  const Result rest = Planner().ask(map, Question::fleet, {.partial = true});
  EXPECT_EQ(rest.verdict, Verdict::impossible);
  EXPECT_EQ(rest.set_aside, Names{"agent9"});
  EXPECT_EQ(check(map, rest), std::nullopt);
  EXPECT_EQ(rest.agents[4].steps.back().cell, (Cell{25, 11}));
  EXPECT_EQ(rest.agents[9].steps.back().cell, (Cell{29, 11}));
}

TEST(Culprits, AreThreeThatWouldChangeTheirOrderOnARing) {
  Sketch map{"S.T.U", ".###.", "G...."};
  map.agents = {{.start = map.at('S')},
                {.start = map.at('T'), .goal = map.at('U'), .at_goal = AtGoal::stay},
                {.start = map.at('U'), .goal = map.at('T'), .at_goal = AtGoal::stay},
                {.start = map.at('G'), .goal = map.at('G')}};
  EXPECT_EQ(checked(map, Question::fleet).culprits, (Names{"agent0", "agent1", "agent2"}));
}

TEST(Culprits, AreFoundInALaneOrARingOfAnyLength) {
  Scenario map{.grid = Grid(600, 1)};
  for (const int goal : {0, 400, 300}) {
    const int start = 10 * static_cast<int>(map.agents.size());
    map.agents.push_back({.start = {start, 0}, .goal = Cell{goal, 0}, .at_goal = AtGoal::stay});
  }
  EXPECT_EQ(checked(map, Question::fleet, {.retries = 0}).culprits, (Names{"agent1", "agent2"}));
  map.links = {{.from = {0, 0}, .to = {599, 0}}};
  EXPECT_EQ(checked(map, Question::fleet, {.retries = 0}).culprits, (Names{"agent0", "agent1", "agent2"}));
}

TEST(Culprits, AreThoseWithTooFewBays) {
  Scenario map = hall_and_lane();
  for (const std::size_t robot : {2, 7, 11}) {
    map.agents[robot].goal = {{0, 5}, {1, 5}, {0, 11}};
  }
  EXPECT_EQ(checked(map, Question::fleet).culprits, (Names{"agent2", "agent7", "agent11"}));
  EXPECT_EQ(Planner().ask(map, Question::fleet, {.partial = true}).set_aside, Names{"agent11"});
  Scenario worse = map;
  worse.agents[15].goal = map.agents[11].goal;
  EXPECT_EQ(checked(worse, Question::fleet).culprits.size(), 3U);
  EXPECT_EQ(Planner().ask(worse, Question::fleet, {.partial = true}).set_aside, (Names{"agent11", "agent15"}));
  map.agents[11].goal.add(Cell{2, 5});
  EXPECT_EQ(checked(map, Question::fleet).verdict, Verdict::found);
}

TEST(Culprits, AreThoseWhoseBaysAreTooClose) {
  Scenario docks{.grid = Grid(30, 8)};
  for (int i = 0; i < 11; ++i) {
    docks.agents.push_back({.start = {2 * i, 0}, .goal = Rect{0, 7, 20, 1}, .at_goal = AtGoal::stay, .clearance = 1});
  }
  EXPECT_EQ(checked(docks, Question::fleet).culprits.size(), 11U);
  docks.agents.pop_back();
  EXPECT_EQ(checked(docks, Question::fleet).verdict, Verdict::found);
}

TEST(Culprits, ComeWithTheHazardThatIsToBlame) {
  Sketch map = two_robots({"###b###", "S.....G"}, 'G', 'S');
  map.hazards = {Timed{.name = "spill", .cells = Cell{3, 1}, .during = {{1, 2}}},
                 Timed{.name = "pallet", .cells = map.at('b'), .during = {{2, forever}}}};
  Result result = checked(map, Question::fleet);
  EXPECT_EQ(result.culprits, (Names{"agent0", "agent1"}));
  EXPECT_EQ(result.why.value().blocking, Names{"pallet"});
  map.agents[1].goal = map.at('b');
  result = checked(map, Question::fleet);
  EXPECT_EQ(result.culprits, Names{"agent1"});
  EXPECT_EQ(result.why.value().blocking, Names{"pallet"});
  map.agents[0].via = {map.at('b')};
  result = checked(map, Question::fleet);
  EXPECT_EQ(result.reason, "agent0 and agent1 cannot arrive even by themselves.");
  EXPECT_EQ(result.why.value().blocking, Names{"pallet"});
}

TEST(Culprits, AreNamedWhereTheGivenOrderFails) {
  Sketch map = two_robots({"###.###", "S.....G", "#######", "T.....t"}, 'G', 'S');
  map.agents.push_back({.start = map.at('T'), .goal = map.at('t')});
  const Result result = checked(map, Question::fleet, {.order = FleetOrder::given});
  EXPECT_EQ(result.limit, Limit::retries);
  EXPECT_EQ(result.culprits, (Names{"agent0", "agent1"}));
}

TEST(Culprits, CannotBeSetAsideIfTheirStartsCollide) {
  Scenario map = hall_and_lane();
  map.agents[5].clearance = 1;
  const Result result = Planner().ask(map, Question::fleet, {.partial = true});
  EXPECT_EQ(result.culprits, (Names{"agent4", "agent5"}));
  EXPECT_TRUE(result.set_aside.empty() && result.agents[0].steps.empty());
  EXPECT_TRUE(mentions(result.reason, "does not help to set agent4 and agent5 aside")) << result.reason;
}

TEST(Fleet, ARobotThatIsResumedInADwellWaitsAtALink) {
  Sketch map{"S.G"};
  map.links = {{.from = map.at('G'), .to = map.at('S')}};
  map.agents = {{.start = map.at('S'), .goal = Cell{1, 0}, .at_goal = AtGoal::stay, .radius = 0.3},
                {.start = map.at('G'), .goal = map.at('S'), .via = {map.at('G')}, .dwell = {2}, .radius = 0.3}};
  map.agents[0].state.debt = 1;
  map.agents[1].state.dwelt = 1;
  Planner planner;
  PlannerAccess::shortcuts(planner).off.set(static_cast<std::size_t>(Shortcut::without_state_rules));
  // The first holds S until its step of tick 2 ends.
  EXPECT_EQ(planner.ask(map, Question::fleet, {.order = FleetOrder::given}).agents[1].tick, 3);
}

FleetTally tiny_fleets(int count) {
  Planner planner;
  FleetTally tally;
  for (int seed = 0; tally.found + tally.impossible < count && !testing::Test::HasFailure(); ++seed) {
    EXPECT_EQ(tiny_fleet_disagreement(seed, planner, tally), std::nullopt) << "seed " << seed;
  }
  return tally;
}

TEST(TinyFleets, WithEveryRuleAgreeWithTheJointBruteForce) {
  const int count = scaled(1'500);
  const FleetTally tally = tiny_fleets(count);
  EXPECT_GT(tally.found, count / 4);
  EXPECT_GT(tally.impossible_together, count / 20);
  EXPECT_LT(tally.too_large, count / 10);
}

TEST(TinyFleets, DISABLED_AgreeAHundredThousandTimes) { EXPECT_GT(tiny_fleets(100'000).found, 25'000); }

}  // namespace
}  // namespace sidestep::trials
