// Robots in scenario files.
#include "foreign/importing.hpp"

namespace sidestep {
namespace {

class RobotFiles : public Importing {
 protected:
  /// Reads a scenario whose map may be the ROS map "hall", and requires that both conversions keep all of it.
  Scenario read_and_convert(std::string_view keys) {
    write("hall.pgm", "P2 6 4 1  1 1 1 1 1 1  1 1 1 0 1 1  1 1 1 1 1 1  1 1 1 1 1 1");
    write("hall", "{image: hall.pgm, resolution: 0.25, origin: [0, 0, 0], occupied_thresh: 0.65, free_thresh: 0.196}");
    Scenario scenario = read("sidestep: 1\n" + std::string{keys});
    EXPECT_EQ(parse(to_yaml(scenario)), scenario) << to_yaml(scenario);
    EXPECT_EQ(parse(to_json(scenario)), scenario) << to_json(scenario);
    return scenario;
  }

  std::vector<PathPoint> path_of(std::string_view keys) {
    const std::string start = "map: ['....']\nframe: {cell_size: 2, tick_seconds: 0.5}\nhazards: [{type: mover, ";
    return std::get<Mover>(read_and_convert(start + std::string{keys} + "}]").hazards.at(0)).path;
  }
};

TEST_F(RobotFiles, ARadiusBringsTheDefaultsOfRobots) {
  const auto agents = read_and_convert(R"(map: [S.G]
agents:
  - {start: S, radius: 0.4, moves: 8}
  - {start: S, radius: 0.4, at_goal: touch, parked: false}
  - {start: S, radius: 0, moves: 8})")
                          .agents;
  EXPECT_EQ(agents[0], (Agent{.name = "agent0",
                              .at_goal = AtGoal::stay,
                              .moves = 8,
                              .diagonal_cost = {3, 2},
                              .parked = true,
                              .radius = 0.4}));
  EXPECT_EQ(agents[1], (Agent{.name = "agent1", .radius = 0.4}));
  EXPECT_EQ(agents[2], (Agent{.name = "agent2", .moves = 8, .radius = 0}));
  EXPECT_TRUE(
      refuses("{sidestep: 1, map: S., agents: [{start: S, radius: 1, moves: 8, diagonal_cost: 1}]}", "square root"));
}

TEST_F(RobotFiles, EveryAgentOnARosMapIsARobot) {
  const auto agents = read_and_convert(R"(map: {file: hall, robot_radius: 0.3, cell_size: 0.5}
agents: [{start: [1, 0]}, {start: [0, 0], radius: {metres: 0.1}, clearance: {metres: 1}, at_goal: touch}])")
                          .agents;
  EXPECT_EQ(agents[0],
            (Agent{.name = "agent0", .start = {1, 0}, .at_goal = AtGoal::stay, .parked = true, .radius = 0.6}));
  EXPECT_EQ(agents[1], (Agent{.name = "agent1", .clearance = 2, .parked = true, .radius = 0.2}));
  EXPECT_TRUE(read_and_convert("map: {file: hall}\nagents: [{start: [0, 0]}]").agents[0].parked);
}

TEST_F(RobotFiles, DistancesNeedTheirUnits) {
  EXPECT_TRUE(refuses("{sidestep: 1, map: S., agents: [{start: S, radius: {metres: 1}}]}", "needs a 'frame'"));
  EXPECT_TRUE(refuses("{sidestep: 1, map: S., agents: [{start: S, radius: {}}]}", "{metres: R}"));
  EXPECT_TRUE(refuses("{sidestep: 1, map: S., agents: [{start: S, radius: -1}]}", "radius"));
  EXPECT_TRUE(refuses("{sidestep: 1, map: S., frame: {cell_size: 0.1}, robot_radius: 0.3}", "give the unit"));
  EXPECT_EQ(read_and_convert("map: S.\nframe: {cell_size: 0.1}\nrobot_radius: {metres: 0.3}").robot_radius, 3);
}

TEST_F(RobotFiles, FloorsKeepTheirPixelsAndTheLargestRadius) {
  const Scenario scenario = read_and_convert(R"(map:
  floors: {yard: ['..'], low: {file: hall, robot_radius: 0.25}, high: {file: hall, robot_radius: 0.25, cell_size: 0.5}}
agents: [{start: [0, 0], radius: {metres: 0.5}}]
hazards: [{type: mover, track: {floor: high, at: [[0.25, 0.25, 0]]}}])");
  EXPECT_EQ(scenario.robot_radius, 1);
  EXPECT_EQ(scenario.agents[0].radius, 2);
  ASSERT_EQ(scenario.pixels.size(), 1U);
  EXPECT_EQ(scenario.pixels[0].area, (Rect{10, 0, 3, 2}));
  EXPECT_EQ(std::get<Mover>(scenario.hazards[0]).path, (std::vector<PathPoint>{{10, 1, 0}}));
}

TEST_F(RobotFiles, AWallDrawnIntoTheMapReachesItsPixels) {
  const std::string file = "map: ['#.#']\npixels: [{per_cell: 2, size: [6, 2], runs: [0, 1, 11]}]";
  EXPECT_EQ(walls_of(read_and_convert(file).pixels.at(0).walls), "#...##/....##");
  EXPECT_TRUE(refuses("sidestep: 1\n" + edited(file, "11", "10"), "add up to 11"));
  EXPECT_TRUE(refuses("sidestep: 1\n" + edited(file, "11", "12"), "runs[2]"));
  EXPECT_TRUE(refuses("sidestep: 1\n" + edited(file, "#.#", "#.#..."), "do not have the size"));
}

TEST_F(RobotFiles, ATrackIsKeptAsAPath) {
  using Path = std::vector<PathPoint>;
  const std::string track = "radius: {metres: 1}, track: [[0.5, 1, 1], [6, 1.5, 3]]";
  EXPECT_EQ(path_of(track), (Path{{-0.25, 0, 2}, {2.5, -0.25, 6}}));
  EXPECT_EQ(path_of(track + ", ending: bounce"), (Path{{-0.25, 0, 2}, {2.5, -0.25, 6}, {-0.25, 0, 10}}));
  EXPECT_EQ(path_of(track + ", jumps: true"), (Path{{-0.25, 0, 2}, {-0.25, 0, 6}, {2.5, -0.25, 6}}));
  EXPECT_EQ(path_of("path: [[-0.25, 0, 2], [2.5, -0.25, 6]]"), path_of(track));
}

TEST_F(RobotFiles, ARobotsPlanBecomesAMoverOfItsSizeAndPace) {
  using Path = std::vector<PathPoint>;
  const std::string result = R"({"question": "solve", "verdict": "found", "agents": [{"name": "a", "radius": 0.4,
      "parked": true, "steps": [[0, 0, 4], [1, 0, 8], [3, 0, 12]], "step_times": [[4, 4], [4, 8], [9, 12]]}]})";
  const auto movers = read("....", {.paths = write("plans", result)}).hazards;
  ASSERT_EQ(movers.size(), 2U);
  const auto& before = std::get<Mover>(movers[0]);
  const auto& after = std::get<Mover>(movers[1]);
  EXPECT_EQ(before.path, (Path{{0, 0, 0}, {0, 0, 4}, {1, 0, 8}, {1, 0, 12}}));
  EXPECT_EQ(after.path, (Path{{3, 0, 9}, {3, 0, 12}}));
  EXPECT_TRUE(before.radius == 0.4 && before.ending == Ending::vanish && after.ending == Ending::stay);
  const auto late = read("....", {.paths = write("plans", edited(result, "true", "false"))}).hazards;
  EXPECT_EQ(std::get<Mover>(late.at(0)).path.front().time, 4);
  EXPECT_TRUE(
      refuses("....", "a [begin, end] for each step", {.paths = write("plans", edited(result, "[4, 4], ", ""))}));
  EXPECT_TRUE(refuses("....", "the plan of 'a'", {.paths = write("plans", edited(result, "[9, 12]", "[9, 1]"))}));
}

TEST_F(RobotFiles, OnAMapOfRobotsEveryPlanIsARobots) {
  write("old", R"({"question": "solve", "verdict": "found", "agents": [{"steps": [[2, 0, 5], [1, 0, 6]]}]})");
  const Scenario scenario = read_and_convert("map: {file: hall, robot_radius: 0.125, paths: old}");
  const auto& mover = std::get<Mover>(scenario.hazards.at(0));
  EXPECT_EQ(mover.radius, 0.5);
  EXPECT_EQ(mover.path, (std::vector<PathPoint>{{2, 0, 0}, {2, 0, 5}, {1, 0, 6}}));
}

}  // namespace
}  // namespace sidestep
