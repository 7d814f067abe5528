#include "foreign/levels.hpp"

namespace sidestep {
namespace {

using Ldtk = Levels;

constexpr std::string_view ldtk_cellar = R"({"identifier": "Cellar", "layerInstances": [
  {"__identifier": "Cast", "__type": "Entities", "__gridSize": 16, "entityInstances": [
    {"__identifier": "Start", "__grid": [0, 1], "px": [8, 32], "__pivot": [0.5, 1], "width": 20, "height": 20},
    {"__identifier": "Door", "__grid": [2, 1], "px": [40, 32], "__pivot": [0.5, 1], "width": 6, "height": 32,
     "fieldInstances": [{"__identifier": "during", "__type": "Array<Int>", "__value": [2, 5]}]},
    {"__identifier": "Rat", "__grid": [1, 1], "px": [24, 32], "__pivot": [0.5, 1], "width": 16, "height": 16,
     "fieldInstances": [{"__identifier": "Name", "__type": "String", "__value": "Remy"},
                        {"__identifier": "speed", "__type": "Float", "__value": 0.5},
                        {"__identifier": "sight", "__type": "Int", "__value": null},
                        {"__identifier": "beat", "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 1}]}]}]},
  {"__identifier": "Ground", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 16,
   "intGridCsv": [1, 1, 0, 2, 0, 0, 0, 0], "entityInstances": []}]})";

constexpr std::string_view ldtk_attic = R"({"identifier": "Attic", "layerInstances": [
  {"__identifier": "Ground", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [0, 1]}]})";

std::string ldtk_project(std::string_view levels, std::string_view worlds = "") {
  return R"({"defs": {"layers": [{"identifier": "Ground", "intGridValues":
    [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "ladder"}]}]}, "levels": [)" +
         std::string(levels) + R"(], "worlds": [)" + std::string(worlds) + "]}";
}

TEST_F(Ldtk, ValuesNamedAsWallsAreTheWalls) {
  const std::string project = ldtk_project(ldtk_cellar);
  EXPECT_EQ(walls_of(guess(project)), "##../....");
  EXPECT_TRUE(warned("an IntGrid value has no role: 'Ground:ladder'"));
  EXPECT_EQ(walls_of(guess(project, {.walls = "Ground:ladder"})), "...#/....");
  EXPECT_EQ(walls_of(guess(project, {.walls = "Ground:1,ground:2"})), "##.#/....");
  EXPECT_TRUE(refuses(edited(project, "walls", "dirt"), "--role Ground:dirt=wall --role Ground:ladder=ignore"));
  EXPECT_EQ(walls_of(guess(edited(project, "walls", "dirt"), {.walls = "Ground"})), "##.#/....");
}

TEST_F(Ldtk, EntitiesStandOnTheirGridCellAndPatrolFromIt) {
  const std::string project = ldtk_project(ldtk_cellar);
  const Scenario scenario = guess(project, {.roles = {{"Rat", "guard"}}});
  EXPECT_EQ(scenario.agents.at(0).start, (Cell{0, 1}));
  const std::vector<Hazard> expected{
      Timed{.name = "door", .cells = Rect{2, 0, 1, 2}, .during = {{2, 5}}},
      Mover{.name = "Remy", .route = {{1, 1}, {3, 1}}, .ending = Ending::bounce, .speed = Speed{1, 2}}};
  EXPECT_EQ(scenario.hazards, expected);
  EXPECT_EQ(guess(as_utf16(project), {.roles = {{"Rat", "guard"}}}), scenario);
  guess(project);
  EXPECT_TRUE(warned("1 'Rat'"));
}

TEST_F(Ldtk, ALayerHasItsOwnGridAndOffset) {
  const std::string level =
      edited(ldtk_cellar, R"("__gridSize": 16, "e)", R"("__gridSize": 8, "__pxTotalOffsetX": 32, "e)");
  const LoadOptions options{.roles = {{"Door", "ignore"}}};
  EXPECT_EQ(guess(ldtk_project(level), options).agents.at(0).start, (Cell{2, 0}));
}

TEST_F(Ldtk, TheLevelIsChosenByName) {
  const std::string project = ldtk_project(std::string(ldtk_cellar) + "," + std::string(ldtk_attic));
  EXPECT_EQ(walls_of(guess(project, {.level = "attic"})), ".#");
  EXPECT_EQ(walls_of(guess(project)), "##../....");
  EXPECT_TRUE(warned("several levels: 'Cellar', 'Attic'"));
  EXPECT_TRUE(refuses(project, "the levels are 'Cellar', 'Attic'", {.level = "Roof"}));
}

TEST_F(Ldtk, LevelsMayLieInWorlds) {
  const std::string world = R"({"identifier": "Day", "levels": [)" + std::string(ldtk_attic) + "]}";
  const std::string project = ldtk_project("", world + "," + edited(edited(world, "Day", "Night"), "[0, 1]", "[1, 0]"));
  EXPECT_EQ(walls_of(guess(project, {.level = "Night/Attic"})), "#.");
  EXPECT_TRUE(refuses(project, "could be 'Day/Attic', 'Night/Attic'", {.level = "Attic"}));
}

TEST_F(Ldtk, LevelsMayHaveTheirOwnFiles) {
  const std::string stub = R"({"identifier": "Attic", "layerInstances": null, "externalRelPath": "house/attic"})";
  EXPECT_TRUE(refuses(ldtk_project(stub), "cannot open the file"));
  write("house/attic", ldtk_attic);
  EXPECT_EQ(walls_of(guess(ldtk_project(stub))), ".#");
  EXPECT_EQ(walls_of(guess(ldtk_attic, {.walls = "Ground"})), ".#");
  write("house/attic", stub);
  EXPECT_TRUE(refuses(ldtk_project(stub), "no layer that could hold walls"));
}

TEST_F(Ldtk, DeclaredSizesAreNotBelieved) {
  EXPECT_TRUE(refuses(ldtk_project(edited(ldtk_attic, "[0, 1]", "[0]")), "it has 1 cell, but the layer is 2 by 1"));
  EXPECT_TRUE(refuses(ldtk_project(edited(ldtk_attic, ": 2,", ": 2000000000,")), "the limit is"));
  EXPECT_TRUE(refuses(ldtk_project(edited(ldtk_cellar, "[0, 1]", "[1e300, 1]")), "too far"));
}

}  // namespace
}  // namespace sidestep
