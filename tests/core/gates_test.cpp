// Gates, keys and switches: one small case for each rule, and the worlds that hold them.
#include "core/model/limits.hpp"
#include "core/sketch.hpp"

namespace sidestep::trials {
namespace {

TEST(Keys, OneIsFetchedFromASideRoom) {
  Sketch map{"S..DG", ".####", "k####"};
  map.gates = {{.cells = map.at('D'), .key = map.at('k')}};
  EXPECT_EQ(judged_tick(map), 8);
}

TEST(Keys, OneBehindItsOwnDoorIsOfNoUse) {
  Sketch map{"S.D.k", "###G#"};
  map.gates = {{.name = "vault", .cells = map.at('D'), .key = map.at('k')}};
  EXPECT_EQ(judged(map, Question::why).why, (Explanation{.blocking = {"vault"}, .survives_through = forever}));
}

TEST(Keys, PassingOverOneIsNotEnough) {
  Sketch map{"Sk.DG"};
  map.agent().speed = 4;
  map.gates = {{.cells = map.at('D'), .key = map.at('k')}};
  EXPECT_EQ(judged_tick(map), 2);
}

TEST(Keys, EachAgentHoldsItsOwn) {
  Sketch map{"kSDG"};
  map.agents.push_back({.start = map.at('G'), .goal = map.at('S')});
  map.gates = {{.cells = map.at('D'), .key = map.at('k')}};
  const Result result = judged(map, Question::solve);
  EXPECT_EQ(result.agents[0].tick, 4);
  EXPECT_EQ(result.agents[1].verdict, Verdict::impossible);
}

TEST(Keys, ASwitchRemovesAGuard) {
  Sketch map{"S.xG", "w###"};
  map.hazards = {Mover{.route = {map.at('x')}, .until = map.at('w')}};
  EXPECT_EQ(judged_tick(map), 5);
}

TEST(Keys, AGoalToStayOnNeedsToBeSafeOnlyWithTheKeysHeldAfterArriving) {
  Sketch map{"S.G"};
  map.agent().at_goal = AtGoal::stay;
  map.hazards = {Timed{.cells = map.at('G'), .during = {{3}}, .until = map.at('G')}};
  EXPECT_EQ(judged_tick(map), 2);
}

TEST(Keys, MakeSlackMislead) {
  Sketch map{"SkDG"};
  map.gates = {{.cells = map.at('D'), .key = map.at('k')}};
  EXPECT_THROW((void)Planner().ask(map, Question::slack), InputError);
}

TEST(Keys, HundredsCanBeUsed) {
  constexpr int keys = 300;
  Scenario scenario = hallway(2 * keys + 1);
  for (int i = 0; i < keys; ++i) {
    scenario.gates.push_back({.cells = Cell{2 * i + 1, 0}, .key = Cell{2 * i, 0}});
    scenario.agents[0].collect.emplace_back(Cell{2 * i + 1, 0});
  }
  EXPECT_EQ(decided_tick(scenario), 2 * keys);
}

TEST(Gates, ATimetableOpensOne) {
  Sketch map{"S.D.G"};
  map.gates = {{.cells = map.at('D'), .shut = {{0, 4}}, .every = 8}};
  EXPECT_EQ(judged_tick(map), 7);
  map.agent().start_tick = 6;
  EXPECT_EQ(judged_tick(map), 15);
}

TEST(Gates, AnOpenOneIsStillACorner) {
  Sketch map{"SD", ".G"};
  map.agent().moves = 8;
  map.gates = {{.cells = map.at('D'), .shut = {}}};
  EXPECT_EQ(judged_tick(map), 2);
  map.agent().corners = Corners::one;
  EXPECT_EQ(judged_tick(map), 1);
}

TEST(Gates, AnOpaqueOneStopsFireAndSightAndIsItselfNoDanger) {
  Sketch map{"xDSG"};
  const auto danger = [&](Hazard hazard, bool opaque) {
    map.hazards = {std::move(hazard)};
    map.gates = {{.cells = map.at('D'), .opaque = opaque}};
    return judged_map(map, Question::danger);
  };
  const Spread fire{.sources = map.at('x')};
  const Mover camera{.route = {map.at('x')}, .sight = Sight{.range = 2}};
  EXPECT_EQ(danger(fire, true), (Ticks{0, no_tick, no_tick, no_tick}));
  EXPECT_EQ(danger(fire, false), (Ticks{0, 1, 2, 3}));
  EXPECT_EQ(danger(camera, true), (Ticks{0, 0, no_tick, no_tick}));
  EXPECT_EQ(danger(camera, false), (Ticks{0, 0, 0, no_tick}));
}

/// Mud, stairs, and a door whose key lies two steps back: 4 to fetch it, 3, 2 for the stairs, then 2.
Sketch cellar() {
  Sketch map{"k.Sm#bDG"};
  map.terrain = {{.cells = map.at('m'), .cost = 3}};
  map.links = {{.from = map.at('m'), .to = map.at('b'), .cost = 2}};
  map.gates = {{.name = "door", .cells = map.at('D'), .key = map.at('k')}};
  return map;
}

TEST(Worlds, KeepTheirTerrainLinksAndGatesAsHazardsComeAndGo) {
  Sketch map = cellar();
  const World world = World::of(map);
  const World trapped = world.with(Timed{.name = "trap", .cells = map.at('G'), .during = {{0, 19}}});
  const World again = trapped.without("trap");
  EXPECT_EQ(Planner().solve(world, map.agent()).tick, 11);
  EXPECT_EQ(Planner().solve(trapped, map.agent()).tick, 20);
  EXPECT_EQ(Planner().solve(again, map.agent()).tick, 11);
  EXPECT_TRUE(again.terrain() == map.terrain && again.links() == map.links && again.gates() == map.gates);
}

TEST(Worlds, WithoutAGateLeavesItOpenAndTheFirstWorldAsItWas) {
  Sketch map = cellar();
  const World world = World::of(map);
  EXPECT_EQ(Planner().solve(world.without("door"), map.agent()).tick, 7);
  EXPECT_EQ(Planner().solve(world, map.agent()).tick, 11);
  EXPECT_THROW((void)world.with(Mover{.name = "door", .route = {map.at('G')}}), InputError);
}

TEST(Worlds, AnAddedHazardMeetsTheLinksAndBringsItsSwitch) {
  Sketch map = cellar();
  const World world = World::of(map);
  // It climbs the stairs, and the door holds it back.
  const World smoky = world.with(Spread{.sources = map.at('m')});
  EXPECT_EQ(Planner().ask(smoky, map.agents, Question::danger).cells.value().ticks,
            (Ticks{3, 2, 1, 0, no_tick, 1, no_tick, no_tick}));
  const auto guarded = [&](char lever) { return world.with(Mover{.route = {map.at('b')}, .until = map.at(lever)}); };
  EXPECT_EQ(Planner().solve(guarded('m'), map.agent()).tick, 11);
  EXPECT_EQ(Planner().solve(guarded('G'), map.agent()).verdict, Verdict::impossible);
}

// Those with the key follow those without along a tile's border, and dropping the covered cells wakes the tiles beside.
TEST(Keys, ALayerThatIsCoveredMayReachNewTiles) {
  Scenario scenario{.grid = Grid(20, 400),
                    .agents = {{.start = {15, 1}, .turn_cost = 1}},
                    .gates = {{.cells = Cell{19, 0}, .key = Cell{15, 0}}}};
  for (int i = 0; i < 20 * 400; ++i) {
    scenario.grid.set_wall({i % 20, i / 20}, i % 20 != 15 && i % 20 != 19);
  }
  EXPECT_EQ(checked(scenario, Question::arrival).cells.value().at({15, 399}), 398);
}

}  // namespace
}  // namespace sidestep::trials
