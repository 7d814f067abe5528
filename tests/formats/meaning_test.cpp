// Scenarios that say something else than they seem to, or than the model can hold.
#include "formats/support.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {
namespace {

std::optional<Tick> tick_for(const std::string& text) {
  const Scenario scenario = parse("sidestep: 1\n" + text);
  EXPECT_EQ(parse(to_yaml(scenario)), scenario);
  return Planner{}.ask(scenario, Question::solve).tick;
}

std::string refusal_for(const std::string& text) { return error_in("sidestep: 1\n" + text); }

const std::string from_s_to_g = "\nagents: [{start: S, goal: G}]";

TEST(MapsInDoubt, OnesAndCrossesThatNothingUses) {
  EXPECT_TRUE(mentions(refusal_for("map: [S1G, '010']" + from_s_to_g), "s.yaml:2: map: the map has no '#'"));
  EXPECT_TRUE(mentions(refusal_for("map: SXXG" + from_s_to_g), "2 cells marked 'X'"));
  EXPECT_TRUE(mentions(refusal_for("map: {floors: {low: S.G, high: .XX}}" + from_s_to_g), "map.floors.high: "));
  EXPECT_TRUE(mentions(refusal_for("map: [0, 0, 0, 0]"), "a flat list of numbers"));
  for (const char* clear :
       {"map: SX1G", "map: 'SXXG#'", "map: SXXG\nplaces: {rug: X}", "map: S11G\nterrain: [{cells: '1'}]"}) {
    EXPECT_EQ(tick_for(clear + from_s_to_g), 3) << clear;
  }
  const Scenario guessed = parse("sidestep: 1\nmap: SXXG", "s.yaml", {.guess = true});
  EXPECT_EQ(guessed.warnings.size(), 1U);
  EXPECT_EQ(parse(to_yaml(guessed)), guessed);
}

TEST(MapsInDoubt, ARowThatEndsLikeAFileName) {
  for (const std::string name : {"hall.map", "Level1.TMX", "maps/my_hall.yaml"}) {
    const std::string map = "map: " + name;
    EXPECT_TRUE(mentions(refusal_for(map + from_s_to_g), "write map: {file: " + name + "}"));
  }
  EXPECT_EQ(tick_for("map: kS.DG" + from_s_to_g), 3);
}

TEST(MapsInDoubt, APairOfNumbersThatAreAlsoUnusedMarks) {
  const std::string map = "map: [S.21, ....]\n";
  EXPECT_TRUE(mentions(refusal_for(map + "agents: [{start: S, goal: [2, 1]}]"), "put the digits in quotes"));
  EXPECT_EQ(tick_for(map + "agents: [{start: S, goal: ['2', '1']}]"), 2);
  EXPECT_EQ(tick_for(map + "agents: [{start: S, goal: {rect: [2, 1, 1, 1]}}]"), 3);
}

TEST(MapsInDoubt, AMovedFileIsPointedOut) {
  const Folder folder;
  folder.write("hall.txt", "S.G");
  EXPECT_TRUE(mentions(error_from([&] { return parse("sidestep: 1\nmap: {file: old/hall.txt}", folder / "s.yaml"); }),
                       "'hall.txt' lies beside this file"));
}

TEST(WrittenCosts, ThatAreTooFineAreRounded) {
  EXPECT_EQ(
      tick_for("map: [S.., ..., ..G]\nagents: [{start: S, goal: G, moves: 8, diagonal_cost: 1.4142135623730951}]"), 3);
  EXPECT_EQ(tick_for("map: SaaaG\nterrain: [{cells: a, cost: 1.6666666666666667}]" + from_s_to_g), 6);
  EXPECT_EQ(tick_for("map: SabcG\nterrain: [{cells: a, cost: 1.7320508075688772}, {cells: b, cost: 2.718281828459045}, "
                     "{cells: c, cost: 4/3}]" +
                     from_s_to_g),
            7);
}

TEST(WrittenCosts, ThatAreInfiniteBarTheWay) {
  const std::string bog = "map: [SbG, ...]" + from_s_to_g + "\nterrain:\n- {cells: b, cost: .inf}\n";
  EXPECT_EQ(tick_for(bog), 4);
  EXPECT_EQ(tick_for(bog + "- {cells: b, enter: right}"), 4);
  EXPECT_EQ(tick_for(bog + "- {cells: b, cost: 2}"), 3);
  const std::string lift = "map: 'S#bG'\nterrain: [{cells: b, cost: Infinity}]\nlinks: [{from: S, to: b, cost: 1}]\n";
  EXPECT_EQ(tick_for(lift + from_s_to_g), std::nullopt);
  EXPECT_EQ(tick_for(lift + "agents: [{start: b, goal: S}]"), 1);
  EXPECT_TRUE(mentions(refusal_for(lift + "hazards: [{type: spread, sources: S}]"), "only spreads could take it"));
}

}  // namespace
}  // namespace sidestep
