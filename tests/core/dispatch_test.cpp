// The dispatcher. Every run is judged by `check`.
#include "sidestep/dispatch.hpp"

#include <atomic>
#include <set>

#include "core/support.hpp"
#include "fleet/dispatch/tactics.hpp"
#include "fleet/robot.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::trials {
namespace {

/// Capitals are agents, named so, and small letters name cells.
class Yard : public Scenario {
 public:
  Yard(std::initializer_list<std::string_view> rows) : Scenario{.grid = Grid::from_rows(rows)}, rows_(rows) {
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
      if (const Cell start = at(letter); start.x >= 0) {
        agents.push_back({.name = {letter}, .start = start});
      }
    }
  }

  [[nodiscard]] Cell at(char letter) const {
    for (int y = 0; y < grid.height(); ++y) {
      if (const std::size_t x = rows_[y].find(letter); x != std::string_view::npos) {
        return {static_cast<int>(x), y};
      }
    }
    return {-1, -1};
  }

  /// Adds a job that is named after its stops.
  Job& job(std::string_view stops, const char* agent = "") {
    Job& made = jobs.emplace_back(Job{.name = agent + std::string(stops), .agent = agent});
    for (const char stop : stops) {
      made.via.emplace_back(at(stop));
    }
    return made;
  }

 private:
  std::vector<std::string_view> rows_;
};

Result worked(const Scenario& scenario, Tick ticks, Options options = {}, dispatch::Tactics tactics = {}) {
  options.rounds_per_tick = options.rounds_per_tick.value_or(4);
  Dispatcher dispatcher({.grid = Grid(1, 1), .agents = {{}}});
  DispatcherAccess::restart(dispatcher, scenario, options, tactics);
  while (dispatcher.tick() < ticks && !dispatcher.next().empty()) {
  }
  Result result = dispatcher.result();
  if (result.searched_through >= 0 || result.verdict == Verdict::found) {
    EXPECT_EQ(check(scenario, result), std::nullopt);
  }
  return result;
}

template <class Item>
Item any_of(Chance& chance, std::initializer_list<Item> items) {
  return items.begin()[chance.below(items.size())];
}

/// Its floor, in random order, hangs together.
std::vector<Cell> scatter_walls(Scenario& scenario, int side, std::size_t percent, Chance& chance) {
  scenario.grid = Grid(side, side);
  std::vector<Cell> floor{{side / 2, side / 2}};
  std::set<std::pair<int, int>> seen{{side / 2, side / 2}};
  for (std::size_t i = 0; i < floor.size(); ++i) {
    for (const Cell way : {Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      const Cell next{floor[i].x + way.x, floor[i].y + way.y};
      if (scenario.grid.contains(next) && seen.insert({next.x, next.y}).second &&
          (i < 5 || chance.below(100) >= percent)) {
        floor.push_back(next);
      }
    }
  }
  for (int cell = 0; cell < side * side; ++cell) {
    scenario.grid.set_wall({cell % side, cell / side});
  }
  for (const Cell cell : floor) {
    scenario.grid.set_wall(cell, false);
  }
  chance.shuffle(floor);
  return floor;
}

/// Robots that turn, each with its own endless list of random cells, or with a pool of jobs of two stops.
Scenario crowd(int side, std::size_t robots, bool has_pool = false) {
  Chance chance(7);
  Scenario scenario{.repeat_jobs = true};
  const std::vector<Cell> floor = scatter_walls(scenario, side, 15, chance);
  for (std::size_t i = 0; i < robots; ++i) {
    scenario.agents.push_back({.name = "r" + std::to_string(i), .start = floor.at(i), .turn_cost = 1});
  }
  for (std::size_t i = 0; i < 12 * robots; ++i) {
    Job& job = scenario.jobs.emplace_back(Job{.agent = has_pool ? "" : scenario.agents[i % robots].name});
    while (job.via.size() < (has_pool ? 2U : 1U)) {
      job.via.emplace_back(floor[chance.below(floor.size())]);
    }
  }
  scenario.open_jobs = has_pool ? std::optional<std::int64_t>{robots} : std::nullopt;
  return scenario;
}

Agent random_worker(Chance& chance, bool is_plain) {
  Agent agent;
  if (chance.below(2) == 0) {
    agent.turn_cost = any_of(chance, {Cost{1}, Cost{1}, Cost{2}, Cost{1, 2}, Cost{7, 1'000}});
    agent.heading = any_of(chance, {Heading::any, Heading::up, Heading::left});
  } else if (!is_plain) {
    agent.moves = any_of(chance, {4, 8});
    agent.corners = any_of(chance, {Corners::never, Corners::one, Corners::always});
    agent.diagonal_cost = any_of(chance, {Cost{}, Cost{3, 2}, Cost{1'415, 1'000}});
    agent.wait = chance.below(6) != 0;
  }
  if (!is_plain) {
    agent.speed = any_of(chance, {Speed{1}, Speed{1}, Speed{1, 2}, Speed{2, 3}, Speed{1, 5}, Speed{17, 19}});
    agent.margin = any_of<Tick>(chance, {0, 0, 0, 1, 2});
    agent.clearance = any_of(chance, {0.0, 0.0, 0.0, 0.0, 1.0, 1.5});
    agent.radius = any_of<std::optional<double>>(chance, {{}, {}, 0.2, 0.5, 0.5, 0.7});
  }
  return agent;
}

void add_random_dangers(Scenario& scenario, const std::function<Cell()>& cell, Chance& chance) {
  const auto ticks = [&](std::size_t most) { return static_cast<Tick>(chance.below(most)); };
  const Tick first = 3 + ticks(20);
  const Interval during{first, first + ticks(15)};
  switch (chance.below(6)) {
    case 0:
      scenario.hazards.emplace_back(Mover{.route = {cell(), cell()},
                                          .ending = Ending::bounce,
                                          .speed = any_of(chance, {Speed{1}, Speed{1, 2}}),
                                          .start = first});
      break;
    case 1:
      scenario.hazards.emplace_back(
          Timed{.cells = {cell(), cell()}, .during = {during}, .every = during.last + 5 + ticks(20)});
      break;
    case 2:
      scenario.hazards.emplace_back(Spread{.sources = cell(), .start = first, .speed = {1, 6}, .range = 2});
      break;
    case 3:
      scenario.gates.push_back({.cells = cell(), .shut = {during}, .every = during.last + 12});
      break;
    case 4:
      scenario.gates.push_back({.cells = cell(), .key = {cell(), cell()}, .shut = {{first}}});
      break;
    default:
      scenario.rules.swaps = Swaps::allowed;
  }
}

template <class AnyCell>
void add_random_jobs(Scenario& scenario, AnyCell cell, Chance& chance) {
  for (std::size_t i = 0, count = 1 + chance.below(12); i < count; ++i) {
    Job& job =
        scenario.jobs.emplace_back(Job{.release = static_cast<Tick>(chance.below(4) == 0 ? chance.below(30) : 0)});
    job.agent = chance.below(3) == 0 ? scenario.agents[chance.below(scenario.agents.size())].name : "";
    for (std::size_t stop = 0, stops = 1 + chance.below(3); stop < stops; ++stop) {
      job.via.push_back(chance.below(4) == 0               ? Cells{cell(), cell()}
                        : stop > 0 && chance.below(6) == 0 ? job.via.back()
                                                           : cell());
      job.dwell.push_back(any_of<Tick>(chance, {0, 0, 1, 9}));
    }
  }
}

/// A few robots under any of the rules. Every third has only what the table of reservations can hold.
Scenario random_yard(std::uint64_t seed) {
  Chance chance(seed);
  Scenario scenario{.repeat_jobs = chance.below(4) != 0};
  const bool is_plain = seed % 3 == 0;
  const std::vector<Cell> floor =
      scatter_walls(scenario, 7 + static_cast<int>(chance.below(6)), any_of<std::size_t>(chance, {0, 5, 15}), chance);
  const auto cell = [&] { return floor[chance.below(floor.size())]; };
  Agent agent;
  for (std::size_t i = 0, count = 2 + chance.below(is_plain ? 14 : 5); i < std::min(count, floor.size()); ++i) {
    agent = i == 0 || chance.below(3) == 0 ? random_worker(chance, is_plain) : agent;
    agent.name = "r" + std::to_string(i);
    agent.start = floor[i];
    agent.start_tick = !is_plain && chance.below(5) == 0 ? static_cast<Tick>(chance.below(12)) : 0;
    agent.parked = chance.below(2) == 0;
    scenario.agents.push_back(agent);
  }
  for (std::size_t i = chance.below(4); i > 0; --i) {
    const Cell corner = cell();
    scenario.terrain.push_back(
        {.cells = Rect{corner.x / 2, corner.y / 2, 3, 2}, .cost = any_of(chance, {Cost{2}, Cost{7, 5}, Cost{9}})});
    scenario.terrain.push_back({.cells = cell(), .enter = Directions{.right = true, .down = true}});
    is_plain ? void() : add_random_dangers(scenario, cell, chance);
  }
  if (const Link link{cell(), cell(), any_of<std::optional<Cost>>(chance, {{}, Cost{3}, Cost{5, 2}}),
                      chance.below(3) != 0};
      chance.below(2) == 0 && std::abs(link.from.x - link.to.x) > 1) {
    scenario.links.push_back(link);
  }
  add_random_jobs(scenario, cell, chance);
  scenario.open_jobs = any_of<std::optional<std::int64_t>>(chance, {{}, 1, 5});
  scenario.park = chance.below(3) == 0 ? Cells{cell(), cell(), cell()} : Cells{};
  return scenario;
}

TEST(Dispatch, RandomYardsAreSafeUnderEveryRule) {
  const int count = scaled(150);
  int whole_runs = 0;
  std::int64_t finished = 0;
  for (int seed = 0; seed < count; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Result result = worked(random_yard(seed), 60, {.rounds_per_tick = 2});
    whole_runs += result.verdict == Verdict::found ? 1 : 0;
    finished += result.finished.value();
    EXPECT_TRUE(seed % 3 != 0 || result.verdict == Verdict::found);
  }
  // The rest begin too near a wall or one another, or get caught.
  EXPECT_GE(whole_runs, count / 2);
  EXPECT_GE(finished, 3 * count);
}

TEST(Dispatch, ServesOneStopATickAndDwells) {
  Yard yard{"A.b.c"};
  yard.job("AAb", "A").dwell = {0, 0, 3};
  yard.job("c", "A");
  const Result result = worked(yard, 20);
  EXPECT_EQ(result.jobs, (std::vector<JobRecord>{{"AAAb", "A", 0, 7}, {"Ac", "A", 7, 9}}));
  EXPECT_EQ(result.agents[0].through, 20);
  const DispatchSummary summary = summarize(result, yard);
  EXPECT_EQ(summary, (DispatchSummary{20, 2, 360, 4.5, 7, 7, 0.55}));
}

TEST(Dispatch, KnowsOnlyTheOpenAndReleasedJobs) {
  Yard yard{"a....Ab.c"};
  yard.job("a");
  yard.job("b");
  yard.job("c").release = 30;
  yard.open_jobs = 1;
  EXPECT_EQ(worked(yard, 40).jobs, (std::vector<JobRecord>{{"a", "A", 0, 5}, {"b", "A", 5, 11}, {"c", "A", 30, 32}}));
}

TEST(Dispatch, GivesAJobToTheNearestRobotThatCanDoIt) {
  Yard yard{"A.....B.a#.Cb#c"};
  yard.job("a");
  yard.job("ba");
  yard.job("c");
  const Result result = worked(yard, 10);
  EXPECT_EQ(result.jobs, (std::vector<JobRecord>{{"a", "B", 0, 2}}));
  EXPECT_EQ(result.stalled, (Names{"ba", "c"}));
}

TEST(Dispatch, IdleRobotsFillThePark) {
  Yard yard{"ABC......", "######.##", "######.##", "######.##"};
  yard.park = Rect{6, 1, 1, 3};
  for (const Answer& answer : worked(yard, 30).agents) {
    EXPECT_TRUE(yard.park.contains(answer.steps.back().cell)) << answer.name;
  }
}

TEST(Dispatch, WaitsForDoorsAndGoesRoundWhatIsShutForGood) {
  Yard yard{"A.d.a", ".###.", "..e.."};
  yard.job("a");
  yard.gates = {{.cells = yard.at('d'), .shut = {{0, 3}}}};
  EXPECT_EQ(worked(yard, 20).jobs.at(0).finished, 6);
  yard.gates[0].shut = {{}};
  EXPECT_EQ(worked(yard, 20).jobs.at(0).finished, 8);
  yard.hazards = {Timed{.cells = yard.at('e'), .during = {{0, 99}}}};
  EXPECT_EQ(worked(yard, 120).jobs.at(0).finished, 104);
}

TEST(Dispatch, ARobotKeepsTheKeysThatItComesBy) {
  Yard yard{"k.A.d.a"};
  yard.gates = {{.cells = yard.at('d'), .key = yard.at('k')}};
  yard.job("a");
  EXPECT_EQ(worked(yard, 20).stalled, Names{"a"});
  yard.job("k");
  EXPECT_EQ(worked(yard, 20).finished, 2);
}

TEST(Dispatch, EndsUndecidedWhenARobotCannotBeKeptSafe) {
  Yard yard{"f.A..."};
  yard.hazards = {Spread{.sources = yard.at('f')}};
  const Result result = worked(yard, 20);
  EXPECT_EQ(result.verdict, Verdict::undecided);
  EXPECT_EQ(result.searched_through, 4);
  EXPECT_TRUE(mentions(result.reason, "No safe move was found for A")) << result.reason;

  Yard tight{"AB"};
  tight.agents[0].clearance = 1;
  EXPECT_TRUE(mentions(worked(tight, 5).reason, "too near"));
}

TEST(Dispatch, RobotsComeInByOneDoor) {
  Yard yard{"A....", "....."};
  for (const Tick tick : {3, 6}) {
    yard.agents.push_back({.start = yard.at('A'), .start_tick = tick});
  }
  EXPECT_EQ(worked(yard, 20).verdict, Verdict::found);
}

/// How many jobs the robot finishes that finishes fewest.
std::ptrdiff_t fewest_jobs(const Result& result) {
  std::ptrdiff_t fewest = PTRDIFF_MAX;
  for (const Answer& answer : result.agents) {
    fewest = std::min(fewest, std::ranges::count_if(result.jobs, [&](const JobRecord& job) {
                        return job.finished && job.agent == answer.name;
                      }));
  }
  return fewest;
}

/// Each test runs with plain points, with robots that turn quickly or slowly, and with bodies that keep a margin.
std::vector<Scenario> with_each_kind(const Scenario& scenario) {
  std::vector<Scenario> all(4, scenario);
  for (std::size_t i = 0; i < scenario.agents.size(); ++i) {
    all[1].agents[i].turn_cost = 1;
    all[2].agents[i].radius = 0.5;
    all[2].agents[i].margin = 1;
    all[3].agents[i].turn_cost = 3;
  }
  return all;
}

TEST(Dispatch, NeverJamsInALongCorridor) {
  Yard yard{"aA.##############.Cb", "B..................D"};
  yard.repeat_jobs = true;
  for (const char* agent : {"A", "B", "C", "D"}) {
    yard.job(*agent < 'C' ? "ba" : "ab", agent);
  }
  for (const Scenario& scenario : with_each_kind(yard)) {
    EXPECT_GE(fewest_jobs(worked(scenario, 700)), 2);
  }
}

TEST(Dispatch, FetchesIdleRobotsOutOfADeadEnd) {
  Yard yard{"...###########", ".A..........BC", "...###########"};
  yard.job("C", "A");
  for (const Scenario& scenario : with_each_kind(yard)) {
    EXPECT_EQ(worked(scenario, 400).finished, 1);
  }
  const Result jammed = worked(yard, 400, {}, {.jams = false});
  EXPECT_EQ(jammed.finished, 0);
  EXPECT_EQ(jammed.stalled, Names{"AC"});
}

TEST(Dispatch, RobotsTakeTurnsAtAStationInASpur) {
  const Yard dead_end{"aAB#######", "..C......s", "DE.#######"};
  const Yard tiny_room{"aAB####..", "..C.....s", "DE.######"};
  const Yard fork{"aAB####s", "..C.....", "DE.####."};
  for (Yard yard : {dead_end, tiny_room, fork}) {
    yard.repeat_jobs = true;
    for (const Agent& agent : yard.agents) {
      yard.job("sa", agent.name.c_str()).dwell = {2};
    }
    for (const Scenario& scenario : with_each_kind(yard)) {
      const Result result = worked(scenario, 450);
      EXPECT_GE(fewest_jobs(result), 2);
      EXPECT_EQ(result.stalled, Names{});
    }
    EXPECT_GT(worked(yard, 200).finished, worked(yard, 200, {}, {.queues = false}).finished);
  }
}

TEST(Dispatch, NobodyWaitsForEverForARobotThatWorksInASpur) {
  Yard yard{"A..######", "...a..Bbc", "...######"};
  yard.repeat_jobs = true;
  yard.job("bc", "B");
  yard.job("aA", "A");
  EXPECT_GE(fewest_jobs(worked(yard, 300)), 2);
}

TEST(Dispatch, EachTacticHelps) {
  const Scenario dense = crowd(18, 150);
  const std::int64_t finished = worked(dense, 120).finished.value();
  EXPECT_GT(finished, worked(dense, 120, {}, {.traffic = false}).finished);
  EXPECT_GT(finished, worked(dense, 120, {.rounds_per_tick = 1}).finished);
  const Scenario pool = crowd(20, 20, true);
  EXPECT_GT(worked(pool, 150).finished, worked(pool, 150, {}, {.exchanges = false}).finished);
}

TEST(Dispatch, ClaimsDoTheWorkOfTheTable) {
  const Scenario scenario = crowd(12, 20);
  EXPECT_GT(worked(scenario, 80, {}, {.table = false}).finished.value(), worked(scenario, 80).finished.value() * 4 / 5);
}

TEST(Dispatch, ThreadsChangeNothing) {
  Scenario scenario{.grid = Grid(120, 8), .repeat_jobs = true};
  for (int i = 0; i < 420; ++i) {
    scenario.agents.push_back({.name = "r" + std::to_string(i), .start = {i * 2 % 120, i * 2 / 120}});
    scenario.jobs.push_back({.via = {Cell{i * 37 % 120, i % 8}}, .agent = scenario.agents.back().name});
  }
  const Result one = worked(scenario, 6);
  EXPECT_TRUE(same_results(one, worked(scenario, 6, {.threads = 3})));
}

TEST(Dispatch, WithoutPlansMemoryDoesNotGrow) {
  Yard yard{"aA.b", "B..."};
  yard.repeat_jobs = true;
  yard.job("ab");
  const auto run = [&](bool plans) {
    return Planner().ask(yard, Question::dispatch,
                         {.max_memory = 200'000, .plans = plans, .ticks = 12'000, .rounds_per_tick = 1});
  };
  EXPECT_EQ(run(true).limit, Limit::memory);
  const Result counted = run(false);
  EXPECT_GT(counted.finished, 1'500);
  EXPECT_TRUE(counted.jobs.empty() && counted.agents[0].steps.empty());
}

TEST(Dispatch, AskIsALoopRoundTheDispatcher) {
  const Scenario scenario = crowd(10, 8, true);
  EXPECT_TRUE(
      same_results(checked(scenario, Question::dispatch, {.ticks = 30, .rounds_per_tick = 4}), worked(scenario, 30)));
  EXPECT_GT(checked(scenario, Question::dispatch, {.ticks = 30, .seconds_per_tick = 1e-4}).finished, 0);
  const Result cut = checked(scenario, Question::dispatch, {.max_ticks = 9, .ticks = 30});
  EXPECT_EQ(std::pair(cut.limit, cut.searched_through), std::pair(std::optional{Limit::ticks}, Tick{9}));
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(Planner().ask(scenario, Question::dispatch, {.cancel = &cancel, .ticks = 30}).limit, Limit::cancelled);
}

TEST(Dispatch, RefusesWhatFleetRefuses) {
  const auto refusal_of = [](const std::function<void(Yard&)>& change, Options options = {.ticks = 1}) {
    Yard yard{"A.a"};
    change(yard);
    return refusal([&] { (void)Planner().ask(yard, Question::dispatch, options); });
  };
  EXPECT_TRUE(mentions(refusal_of([](Yard& yard) { yard.agents[0].speed = 2; }), "at most 1"));
  EXPECT_TRUE(mentions(refusal_of([](Yard& yard) { yard.agents[0].energy = 2; }), "energy"));
  EXPECT_TRUE(mentions(refusal_of([](Yard& yard) { yard.rules.order = Order::agents_first; }), "together"));
  EXPECT_TRUE(mentions(refusal_of([](Yard& yard) { yard.job("a", "Z"); }), "'Z'"));
  EXPECT_TRUE(mentions(refusal_of([](Yard&) {}, {}), "ticks"));
  EXPECT_TRUE(mentions(refusal_of([](Yard&) {}, {.ticks = 1, .rounds_per_tick = 0}), "rounds_per_tick"));
}

TEST(Dispatcher, TakesNewJobsAndAClosedAisle) {
  const Yard yard{"A.d.a", ".###.", "....."};
  Dispatcher dispatcher(yard);
  EXPECT_EQ(dispatcher.next().at(0), (Action{.cell = yard.at('A')}));
  EXPECT_EQ(dispatcher.next({.jobs = {{.via = {yard.at('a')}}}}).at(0),
            (Action{.step = true, .cell = {1, 0}, .job = "job0"}));
  EXPECT_EQ(dispatcher.next({.world = dispatcher.world().edit(2, {.walls = yard.at('d')})}).at(0).cell, yard.at('A'));
  while (dispatcher.tick() < 20 && !dispatcher.next().at(0).finishes) {
  }
  EXPECT_EQ(dispatcher.result().jobs, (std::vector<JobRecord>{{"job0", "A", 1, 11}}));

  const World flooded =
      dispatcher.world().edit(11, {.floor = Cell{3, 1}, .add = {Timed{.cells = Rect{4, 0, 1, 3}, .during = {{13}}}}});
  dispatcher.next({.world = flooded});
  EXPECT_EQ(dispatcher.next().at(0).cell, (Cell{3, 0}));
}

TEST(Dispatcher, ALateRobotHasNotFinishedItsJob) {
  Yard yard{"Aa..b"};
  yard.job("a");
  Dispatcher dispatcher(yard);
  EXPECT_TRUE(dispatcher.next().at(0).finishes);
  EXPECT_TRUE(dispatcher.next({.cells = {yard.at('A')}}).at(0).finishes);
  EXPECT_EQ(dispatcher.result().jobs, (std::vector<JobRecord>{{"a", "A", 0, 2}}));
  EXPECT_EQ(check(yard, dispatcher.result()), std::nullopt);
  EXPECT_EQ(dispatcher.next({.cells = {yard.at('b')}}).at(0).cell, (Cell{3, 0}));
  EXPECT_EQ(dispatcher.finished(), 0);
}

TEST(Dispatcher, RobotsWithAMarginMayBeLateAtAnyTick) {
  for (const std::optional<double> radius : {std::optional<double>{}, {0.5}}) {
    Scenario scenario = crowd(10, 10, true);
    std::vector<Cell> cells;
    for (Agent& agent : scenario.agents) {
      agent.margin = 1;
      agent.radius = radius;
      cells.push_back(agent.start);
    }
    Dispatcher dispatcher(scenario, {.rounds_per_tick = 2});
    Chance chance(1);
    for (int tick = 0; tick < 150; ++tick) {
      const std::vector<Action>& actions = dispatcher.next({.cells = cells});
      ASSERT_EQ(actions.size(), cells.size()) << dispatcher.result().reason;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i] = chance.below(5) == 0 ? cells[i] : actions[i].cell;
      }
    }
    EXPECT_GT(dispatcher.finished(), 15);
    EXPECT_EQ(check(scenario, dispatcher.result()), std::nullopt);
  }
}

TEST(Dispatcher, IgnoresNewsThatBreaksARule) {
  const Yard yard{"A#B."};
  Dispatcher dispatcher(yard);
  const auto refusal_of = [&](const News& news) { return refusal([&] { dispatcher.next(news); }); };
  EXPECT_TRUE(mentions(refusal_of({.cells = {{0, 0}}}), "for each agent"));
  EXPECT_TRUE(mentions(refusal_of({.cells = {{1, 0}, {2, 0}}}), "not floor"));
  EXPECT_TRUE(mentions(refusal_of({.cells = {{2, 0}, {2, 0}}}), "both"));
  EXPECT_TRUE(mentions(refusal_of({.jobs = {{.via = {Cell{3, 0}}}, {.via = {Cell{9, 0}}}}}), "off the map"));
  EXPECT_TRUE(mentions(refusal_of({.world = World(Grid(2, 2))}), "size"));
  EXPECT_EQ(dispatcher.tick(), 0);
  EXPECT_EQ(dispatcher.next().at(1), (Action{.cell = yard.at('B')}));
}

}  // namespace
}  // namespace sidestep::trials
