#include "foreign/importing.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {
namespace {

using MovingAi = Importing;

constexpr std::string_view yard_map = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSO..\n";
constexpr std::string_view yard_scen =
    "version 1\n0\tmaps/the yard.map\t4\t2\t1\t0\t0\t1\t1.41\n0\tmaps/the yard.map\t4\t2\t3\t1\t2\t1\t1\n";

TEST_F(MovingAi, ReadsEveryTerrain) {
  EXPECT_EQ(walls_of(read(yard_map)), "..##/.#..");
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(walls_of(read("WIDTH 3\nHeight 1\nMAP\nEWt")), "..#");
}

/// The tick of each agent, or -1.
std::vector<Tick> ticks_of_lines(Scenario scenario, int moves) {
  for (Agent& agent : scenario.agents) {
    agent.moves = moves;
  }
  std::vector<Tick> ticks;
  for (const Answer& answer : Planner{}.ask(scenario, Question::solve).agents) {
    EXPECT_NE(answer.verdict, Verdict::undecided);
    ticks.push_back(answer.tick.value_or(-1));
  }
  return ticks;
}

TEST_F(MovingAi, WaterIsEnteredOnlyFromWaterAndWallsEndOnlyTheirOwnLines) {
  std::string scen = "version 1\n";
  for (const char* ends : {"1 0 0 1", "0 0 1 1", "1 1 3 0", "2 0 2 1", "2 0 3 0", "3 0 2 0", "2 0 2 0", "3 0 3 1"}) {
    scen += std::string("0 pond 4 2 ") + ends + " 0\n";
  }
  const Scenario pond = read("type octile\nheight 2\nwidth 4\nmap\n.WT.\nWW..\n", {.scen = write("list", scen)});
  EXPECT_EQ(ticks_of_lines(pond, 4), (std::vector<Tick>{2, -1, 3, -1, -1, -1, -1, 1}));
  EXPECT_EQ(ticks_of_lines(pond, 8).at(1), -1);
  EXPECT_TRUE(warned("list:5: [2, 0] is a wall"));
}

TEST_F(MovingAi, ReadsFilesAsPeopleSaveThem) {
  const Scenario clean = read(yard_map, {.scen = write("a", yard_scen)});
  EXPECT_EQ(read(as_windows_saves(yard_map), {.scen = write("b", as_windows_saves(yard_scen))}), clean);
  EXPECT_EQ(read(as_utf16(yard_map), {.scen = write("c", as_utf16(yard_scen))}), clean);
}

TEST_F(MovingAi, NamesTheLineOfADamagedMap) {
  EXPECT_TRUE(refuses(edited(yard_map, "SO..", "SO."), "input:6: row 1 has 3 cells"));
  EXPECT_TRUE(refuses(edited(yard_map, "SO..", "SO.x"), "input:6: 'x' in column 3"));
  EXPECT_TRUE(refuses(edited(yard_map, "height 2", "height 3"), "ends after 2 rows"));
  EXPECT_TRUE(refuses(edited(yard_map, "height 2", "height 1"), "input:6: the height is 1"));
  EXPECT_TRUE(refuses(edited(yard_map, "height 2", "height 99999999999"), "the limit is"));
  EXPECT_TRUE(refuses(edited(yard_map, "height 2\n", ""), "lacks the map's height"));
  EXPECT_TRUE(refuses(edited(yard_map, "octile", "hex"), "'hex'"));
}

TEST_F(MovingAi, AgentsAreColumnFirstAndStay) {
  const Scenario scenario = read(yard_map, {.scen = write("list", yard_scen), .agents = 1});
  const Agent expected{.name = "agent0", .start = {1, 0}, .goal = Cell{0, 1}, .at_goal = AtGoal::stay};
  EXPECT_EQ(scenario.agents, std::vector{expected});
}

TEST_F(MovingAi, AScenFindsItsMap) {
  EXPECT_TRUE(refuses(yard_scen, "not beside this file"));
  write("the yard.map", yard_map);
  EXPECT_EQ(read(yard_scen).agents.size(), 2U);
}

TEST_F(MovingAi, RefusesAgentsThatDoNotFit) {
  const auto with = [&](std::string_view old_part, std::string_view new_part) {
    return LoadOptions{.scen = write("list", edited(yard_scen, old_part, new_part))};
  };
  EXPECT_TRUE(refuses(yard_map, "list:2: this line is for", with("4\t2", "2\t4")));
  EXPECT_TRUE(refuses(yard_map, "list:3: agent 'agent1': start [3, 2] is off", with("3\t1", "3\t2")));
  EXPECT_TRUE(refuses(yard_map, "list:2: expected 9 fields", with("\t1.41", "")));
  EXPECT_TRUE(refuses(yard_map, "the file has 2 agents", {.scen = write("list", yard_scen), .agents = 3}));
  EXPECT_TRUE(refuses(yard_map, "--agents needs --scen", {.agents = 1}));
}

TEST_F(MovingAi, RefusesAnotherFormatsOption) {
  EXPECT_TRUE(refuses(yard_map, "--robot-radius is for ROS maps", {.robot_radius = 1}));
}

TEST_F(MovingAi, CanBeAScenariosMap) {
  write("yard", yard_map);
  write("list", yard_scen);
  const Scenario scenario = read("sidestep: 1\nmap: {file: yard, scen: list, agents: 1}\n");
  EXPECT_EQ(walls_of(scenario), "..##/.#..");
  EXPECT_EQ(scenario.agents.size(), 1U);
}

}  // namespace
}  // namespace sidestep
