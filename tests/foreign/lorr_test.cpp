#include "io/lorr/lorr.hpp"

#include "foreign/importing.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {
namespace {

class League : public Importing {
 protected:
  /// Two robots, on [0, 0] and [3, 1].
  std::string problem(std::string_view keys, std::string_view tasks, std::string_view agents = "3\n0\n7\n1\n") {
    write("maps/yard.map", "type octile\nheight 2\nwidth 4\nmap\n.EO.\nWT@S\n");
    write("yard.agents", agents);
    write("yard.tasks", tasks);
    return R"({"mapFile": "maps/yard.map", "agentFile": "yard.agents", "taskFile": "yard.tasks", "teamSize": 2, )" +
           std::string(keys) + "}";
  }

  static constexpr std::string_view of_2023 = R"("numTasksReveal": 1, "taskAssignmentStrategy": "roundrobin")";
  static constexpr std::string_view of_2024 = R"("numTasksReveal": 1.5, "version": "2024 LoRR")";

  static std::string output_of(const Scenario& scenario, Tick ticks) {
    std::string text = foreign::to_lorr(Planner().ask(scenario, Question::dispatch, {.ticks = ticks}), scenario);
    std::erase(text, '\n');
    return text;
  }
};

TEST_F(League, In2023TheRobotsTakeTheTasksInTurn) {
  const Scenario scenario = read(problem(of_2023, "3\n1\n3\n4\n"));
  EXPECT_EQ(walls_of(scenario), "..../.##.");
  EXPECT_EQ(scenario.agents.at(1),
            (Agent{.name = "agent1", .start = {3, 1}, .turn_cost = 1, .heading = Heading::right}));
  std::vector<Cells> stops;
  for (const Job& job : scenario.jobs) {
    if (job.agent == "agent1") {
      stops.push_back(job.via.at(0));
    }
  }
  EXPECT_EQ(stops, (std::vector<Cells>{Cell{3, 0}, Cell{1, 0}, Cell{0, 1}}));
  EXPECT_TRUE(scenario.repeat_jobs && !scenario.open_jobs);
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(read(problem(of_2023, "1\n1\n"), {.agents = 1}).agents.size(), 1U);
}

TEST_F(League, WritesTheOutputOf2023) {
  EXPECT_EQ(output_of(read(problem(of_2023, "4\n1\n3\n2\n7\n")), 2),
            R"({"actionModel":"MAPF_T","AllValid":"Yes","teamSize":2,"numTaskFinished":3,"makespan":2,"sumOfCost":4,)"
            R"("start":[[0,0,"E"],[1,3,"E"]],"actualPaths":["F,F","C,F"],"plannerPaths":["F,F","C,F"],)"
            R"("plannerTimes":[],"errors":[],"events":[[[0,0,"assigned"],[0,1,"finished"],[2,1,"assigned"],)"
            R"([2,2,"finished"],[3,2,"assigned"]],[[1,0,"assigned"],[1,2,"finished"],[4,2,"assigned"]]],)"
            R"("tasks":[[0,0,1],[1,0,3],[2,0,2],[3,0,1],[4,1,3]]})");
}

TEST_F(League, ReadsAndWritesThePoolOf2024) {
  const Scenario scenario = read(problem(of_2024, "# a comment\n4\n1,2\n7,7\n4,3,4\n4,3\n"));
  EXPECT_EQ(scenario.open_jobs, 3);
  EXPECT_EQ(scenario.jobs.at(0), (Job{.name = "job0", .via = {Cell{1, 0}, Cell{2, 0}}}));
  EXPECT_EQ(output_of(scenario, 2),
            R"({"actionModel":"MAPF_T","version":"2024 LoRR","teamSize":2,"numTaskFinished":2,"makespan":2,)"
            R"("numPlannerErrors":0,"numScheduleErrors":0,"numEntryTimeouts":0,"start":[[0,0,"E"],[1,3,"E"]],)"
            R"("actualPaths":["F,F","W,W"],"plannerPaths":["F,F","W,W"],"plannerTimes":[],"errors":[],)"
            R"("actualSchedule":["1:0","1:1"],"plannerSchedule":["1:0","1:1"],"scheduleErrors":[],)"
            R"("events":[[1,0,0,1],[1,1,1,1],[2,0,0,2],[2,1,1,2]],)"
            R"("tasks":[[0,0,[0,1,0,2]],[1,0,[1,3,1,3]],[2,0,[1,0,0,3,1,0]],[3,2,[1,0,0,3]],[4,2,[0,1,0,2]]]})");
}

TEST_F(League, RefusesWhatItWouldMisread) {
  EXPECT_TRUE(refuses(problem(R"("taskAssignmentStrategy": "greedy")", "1\n1\n"), "only 'roundrobin'"));
  EXPECT_TRUE(refuses(problem(R"("taskAssignmentStrategy": "roundrobin", "numTasksReveal": 2)", "1\n1\n"), "only 1"));
  EXPECT_TRUE(refuses(problem(R"("version": "2026 LoRR")", "1\n1\n"), "not '2026 LoRR'"));
  EXPECT_TRUE(refuses(problem(of_2023, "2\n1\n5\n"), "yard.tasks:3: cell 5 is a wall"));
  EXPECT_TRUE(refuses(problem(of_2023, "1\n8\n"), "from 0 to 7"));
  EXPECT_TRUE(refuses(problem(of_2023, "1\n1,2\n"), "at most 1 cell"));
  EXPECT_TRUE(refuses(problem(of_2024, "2\n1\n"), "ends before"));
  EXPECT_TRUE(refuses(problem(of_2024, "1\n1\n", "1\n0\n"), "has only 1"));

  Scenario slow = read(problem(of_2024, "1\n1\n"));
  slow.agents[0].speed = {1, 2};
  EXPECT_TRUE(fails_with("how agent 'agent0' moves", [&] { foreign::require_lorr_robots(slow); }));
}

}  // namespace
}  // namespace sidestep
