#include "foreign/importing.hpp"

namespace sidestep {
namespace {

using Lmrp = Importing;

constexpr std::string_view lmrp_fleet = R"(agents:
- {name: ann, start: [0, 0], goal: [2, 1]}
- {name: bob, start: [2, 0], goal: [0, 0]}
map:
  dimensions: [3, 2]
  obstacles:
  - !!python/tuple [0, 1]
dynamic_obstacles: {}
)";

TEST_F(Lmrp, ReadsAFleetWhoseAgentsStay) {
  const Scenario scenario = read(lmrp_fleet);
  EXPECT_EQ(walls_of(scenario), ".../#..");
  EXPECT_EQ(scenario.agents.at(1),
            (Agent{.name = "bob", .start = {2, 0}, .goal = Cell{0, 0}, .at_goal = AtGoal::stay}));
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(read(as_windows_saves(lmrp_fleet)), scenario);
  EXPECT_EQ(read(lmrp_fleet, {.agents = 1}).agents.size(), 1U);
}

TEST_F(Lmrp, DynamicObstaclesAreMovers) {
  const Scenario scenario = read(edited(lmrp_fleet, "{}", "{cart: [{x: 1, y: 1, t: 0}, {x: 1, y: 0, t: 4}]}"));
  EXPECT_EQ(scenario.hazards, (std::vector<Hazard>{Mover{.name = "cart", .route = {{Cell{1, 1}, 3}, {1, 0}}}}));
}

TEST_F(Lmrp, ReadsCollisionIntervals) {
  const Scenario scenario = read(R"(start: [0, 0]
goal: [2, 0]
environment:
  size: [3, 1]
  obstacles: []
  collisionIntervals:
    - location: [1, 0]
      intervals: [[0, 3], [9, 2147483647]]
)");
  EXPECT_EQ(scenario.hazards,
            (std::vector<Hazard>{Timed{.name = "hazard0", .cells = Cell{1, 0}, .during = {{0, 3}, {9, forever}}}}));
  EXPECT_EQ(scenario.agents.at(0).at_goal, AtGoal::stay);
}

TEST_F(Lmrp, EachAgentNeedsATaskOfItsOwnOrNone) {
  const std::string two =
      "map: {dimensions: [3, 2]}\nagents:\n- {start: [0, 0], potentialGoals: [[0, 1], [1, 1]]}\n"
      "- {start: [1, 0], potentialGoals: [[0, 1]]}\n";
  const Scenario idle = read(two + "- {start: [2, 0], potentialGoals: []}");
  EXPECT_EQ(cells_on(idle, idle.agents.at(2).goal), "###/###");
  EXPECT_EQ(warnings(), "");
  EXPECT_TRUE(
      refuses(two + "- {start: [2, 0], potentialGoals: [[1, 1]]}", "input:5: there are too few potentialGoals"));
}

TEST_F(Lmrp, SaysWhatItCannotHonour) {
  const Scenario tasks = read(edited(lmrp_fleet, "goal: [2, 1]", "potentialGoals: [[2, 1], [1, 0]]"));
  EXPECT_EQ(cells_on(tasks, tasks.agents[0].goal), ".#./..#");
  EXPECT_TRUE(refuses(edited(lmrp_fleet, "obstacles:", "obstacle:"), "input:6: the key 'obstacle' is ignored"));
  EXPECT_TRUE(refuses(edited(lmrp_fleet, "name: ann", "speed: 2"), "the key 'speed' is ignored"));
  read(edited(lmrp_fleet, "name: ann", "colour: red"));
  EXPECT_TRUE(warned("the key 'colour' is ignored"));
  read(edited(lmrp_fleet, "[0, 1]", "[0, 2]"));
  EXPECT_TRUE(warned("off the map"));
  EXPECT_TRUE(refuses("roadmap: {edges: [[A, B]]}\nagents: []", "roadmaps are not read"));
  EXPECT_TRUE(refuses(edited(lmrp_fleet, "[3, 2]", "[3, 2, 2]"), "[width, height]"));
  EXPECT_TRUE(refuses(edited(lmrp_fleet, "[3, 2]", "[3, 4000000000]"), "the limit is"));
  EXPECT_TRUE(refuses(edited(lmrp_fleet, "bob", "ann"), "two agents have the name 'ann'"));
}

}  // namespace
}  // namespace sidestep
