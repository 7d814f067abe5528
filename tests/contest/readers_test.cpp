#include <gtest/gtest.h>

#include "io/contest/problem.hpp"
#include "sidestep/error.hpp"

namespace sidestep::contest {
namespace {

std::vector<Scenario> cases_of(const Problem& problem, std::string_view text, int origin = 1) {
  std::vector<Scenario> cases;
  problem.read(text, {"in.txt", origin}, [&](Scenario&& scenario) { cases.push_back(std::move(scenario)); });
  return cases;
}

std::string answers_to(const Problem& problem, std::string_view text) {
  std::string answers;
  for (const Scenario& scenario : cases_of(problem, text)) {
    answers += answer_line(problem, Planner{}.ask(scenario, problem.question)) + ';';
  }
  return answers;
}

std::string error_in(const Problem& problem, std::string_view text) {
  try {
    cases_of(problem, text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Nightmare, BuildsAnOrdinaryScenario) {
  const Scenario expected{
      .grid = Grid::from_rows({"..#.", "...."}),
      .agents = {{.name = "M", .start = {0, 0}, .speed = 3}, {.name = "G", .start = {3, 0}}},
      .hazards = {Spread{.name = "ghosts", .sources = {Cell{0, 1}, Cell{3, 1}}, .speed = 2, .through_walls = true}},
      .rules = {.order = Order::hazards_first}};
  EXPECT_TRUE(cases_of(nightmare, "1\n2 4\nM.XG\nZ..Z\n") == std::vector{expected});
}

TEST(Nightmare, TakesAnyNumberOfGhostsAndCases) {
  EXPECT_EQ(answers_to(nightmare, "3\n1 9\nM.......G\n1 3\nMXG\n1 7\nZZZ..MG\n"), "2;-1;1;");
  EXPECT_EQ(answers_to(nightmare, "0\n"), "");
}

TEST(Nightmare, GhostsMoveFirstAndThroughWalls) { EXPECT_EQ(answers_to(nightmare, "1\n1 6\nZXM..G\n"), "-1;"); }

TEST(Nightmare, ErrorsNameTheCaseAndLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "line 1: expected the number of cases, but the input ends"},
      {"2\n1 2\nMG\n", "case 2, line 3: expected the number of rows, but the input ends"},
      {"2\n2 2\nMG\n1 2\nMG\n", "case 1, line 4: the map ends after 1 of its 2 rows"},
      {"1\n2 3\nMG.\n..\n", "case 1, line 4: row 2 is 2 long, but the map has 3 columns"},
      {"1\r2 3\rMG..\r...\r", "case 1, line 3: row 1 is 4 long, but the map has 3 columns"},
      {"1\n1 2\nM.\n", "case 1, line 3: the map that starts here has no G"},
      {"1\n2 2\nMG\n.M\n", "case 1, line 4: the map has a second M, in column 2"},
      {"1\n1 2\nMG\n..\n", "case 1, line 4: the input should end after its one case, but goes on with '..'"},
      {"1\n0 2\n", "case 1, line 2: the number of rows is '0', outside its limits of 1 to 32768"},
      {"1\n30000 30000\n", "case 1, line 2: the map has 900000000 cells; the limit is 268435456"},
      {"1\n1 3\nM\x1bG\n",
       "case 1, line 3: '\\x1b' in column 2 is not part of a map, which has . for floor, X for a wall, and the "
       "capitals "
       "M, G, Z"}};
  for (const auto& [text, message] : faults) {
    EXPECT_EQ(error_in(nightmare, text), "in.txt: " + message);
  }
}

TEST(Arcade, BuildsAnOrdinaryScenario) {
  const Scenario expected{
      .grid = Grid::from_rows({"..#.", "...."}),
      .agents = {{.name = "player", .start = {0, 0}, .goal = Cell{3, 0}, .wait = false}},
      .hazards = {Mover{.route = {{2, 1}, {0, 1}}, .ending = Ending::bounce, .start = 1, .phase = 1}},
      .rules = {.swaps = Swaps::allowed}};
  EXPECT_TRUE(cases_of(arcade, "2 4 1 3\nL#&A\n####\n2 3 LEFT\n") == std::vector{expected});
  EXPECT_TRUE(cases_of(arcade, "2 4 1 3\nL#&A\n####\n1 2 LEFT\n", 0) == std::vector{expected});
}

TEST(Arcade, ReadsFilesAsPeopleSaveThem) {
  const std::vector<Scenario> clean = cases_of(arcade, "2 3 1 2\nL#A\n###\n2 1 RIGHT\n");
  for (const char* text : {"2 3 1 2\r\nL#A\r\n###\r\n2 1 RIGHT\r\n", "\uFEFF2 3 1 2\nL#A\n###\n2 1 Right",
                           "\n2\t3  1 2 \n\n L#A \n###\u00A0\n\n2 1 r\n\n\x1A"}) {
    EXPECT_TRUE(cases_of(arcade, text) == clean) << text;
  }
}

TEST(Arcade, AZombieWithATrackOfOneCellStands) { EXPECT_EQ(answers_to(arcade, "1 3 1 1\nL#A\n1 2 U\n"), "Oh no;"); }

TEST(Arcade, TickZeroIsNotChecked) { EXPECT_EQ(answers_to(arcade, "2 2 1 2\nLA\n#&\n1 1 DOWN\n"), "1;"); }

TEST(Arcade, ErrorsNameTheLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"1 3 1\nL#A\n", "line 2: expected the length of a track, a whole number, but found 'L#A'"},
      {"1 3 2 2\nL#A\n1 1 R\n", "line 3: expected a zombie's row, but the input ends"},
      {"1 3 1 2\nL#A\n1 1 RIGTH\n", "line 3: expected UP, DOWN, LEFT or RIGHT, but found 'RIGTH'"},
      {"1 3 1 2\nL#A\n1 3 R\n",
       "line 3: the track from row 1, column 3 to row 1, column 4 leaves the map of 1 rows and 3 columns"},
      {"1 3 1 2\nL#A\n0 0 R\n",
       "line 3: the track from row 0, column 0 to row 0, column 1 leaves the map of 1 rows and 3 columns; if the input "
       "counts from 0, give --origin 0"}};
  for (const auto& [text, message] : faults) {
    EXPECT_EQ(error_in(arcade, text), "in.txt: case 1, " + message);
  }
}

}  // namespace
}  // namespace sidestep::contest
