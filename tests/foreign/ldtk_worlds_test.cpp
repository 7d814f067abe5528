#include "foreign/levels.hpp"

namespace sidestep {
namespace {

class LdtkWorlds : public Levels {
 protected:
  /// One row of three cells of ten pixels.
  static std::string level(const std::string& name, Cell at, const std::string& cells, const std::string& entities = "",
                           int depth = 0) {
    return R"({"identifier": ")" + name + R"(", "worldX": )" + std::to_string(at.x) + R"(, "worldY": )" +
           std::to_string(at.y) + R"(, "worldDepth": )" + std::to_string(depth) + R"(, "layerInstances": [
      {"__identifier": "Cast", "__type": "Entities", "__gridSize": 10, "entityInstances": [)" +
           entities + R"(]},
      {"__identifier": "Land", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 10, "intGridCsv": [)" +
           cells + "]}]}";
  }

  static std::string project(const std::string& levels, const std::string& layout = "Free") {
    return R"({"worldLayout": ")" + layout + R"(", "defs": {"layers": [{"identifier": "Land", "intGridValues": [
      {"value": 1, "identifier": "granite", "groupUid": 7}, {"value": 2, "identifier": "vine", "groupUid": 0},
      {"value": 3, "identifier": "mud_cost_1_5"}, {"value": 4, "identifier": "OneWayLeft"}],
      "intGridValuesGroups": [{"uid": 7, "identifier": "Solids"}]}]}, "levels": [)" +
           levels + "]}";
  }

  /// Its id is its class.
  static std::string entity(const std::string& type, int x, const std::string& field = "",
                            const std::string& value = "null") {
    return R"({"__identifier": ")" + type + R"(", "iid": ")" + type + R"(", "__grid": [)" + std::to_string(x) +
           R"(, 0], "fieldInstances": [{"__identifier": ")" + field + R"(", "__type": "", "__value": )" + value + "}]}";
  }
};

TEST_F(LdtkWorlds, AGroupOfValuesCanBeNamedLikeWalls) {
  const std::string file = project(level("A", {}, "1, 2, 0"));
  EXPECT_EQ(walls_of(guess(file)), "#..");
  EXPECT_TRUE(warned("no role: 'Land:vine'"));
  EXPECT_EQ(walls_of(guess(file, {.walls = "Land:Solids"})), "#..");
  EXPECT_EQ(walls_of(read(file, {.walls = "none"})), "...");
}

TEST_F(LdtkWorlds, ValuesGiveTerrainByNameOrByRole) {
  const Directions leftwards{.down = true, .left = true, .up = true};
  const std::vector<Terrain> expected{{.cells = Cell{0, 0}, .cost = 4},
                                      {.cells = Cell{1, 0}, .cost = Cost{3, 2}},
                                      {.cells = Cell{2, 0}, .enter = leftwards, .leave = leftwards}};
  EXPECT_EQ(read(project(level("A", {}, "2, 3, 4")), {.roles = {{"Land:vine", "slow:4"}}}).terrain, expected);
  EXPECT_EQ(warnings(), "");
}

TEST_F(LdtkWorlds, ValuesGiveTheTerrainOfDungeonsByName) {
  const std::string file = project(level("A", {}, "0, 2, 0"));
  const auto terrain_of = [&](const char* name) { return read(edited(file, "vine", name)).terrain.at(0); };
  EXPECT_EQ(terrain_of("spikes_drain_2"), (Terrain{.cells = Cell{1, 0}, .drain = 2}));
  EXPECT_EQ(terrain_of("FountainRefill9").refill, 9);
  EXPECT_EQ(terrain_of("belt_slide_west").slide, Slide::left);
  EXPECT_EQ(terrain_of("bush_sight_cover").sight, Visibility::cover);
  EXPECT_EQ(terrain_of("window_sight_clear").sight, Visibility::clear);
  EXPECT_EQ(walls_of(read(edited(file, "vine", "window_sight_clear"))), ".#.");
  EXPECT_EQ(settled(edited(file, "vine", "ice")).terrain.at(0).slide, Slide::ahead);
  const std::string hero = project(level("A", {}, "0, 2, 0", entity("Start", 0, "energy", "3")));
  EXPECT_EQ(settled(edited(hero, "vine", "spikes")).terrain.at(0).drain, 1);
}

TEST_F(LdtkWorlds, ReferencesTieItemsAndLevers) {
  const auto with_door = [&](const char* type, const char* field) {
    const std::string reference = std::string(R"({"entityIid": ")") + type + "\"}";
    return project(level("A", {}, "0, 0, 0", entity(type, 0) + "," + entity("Gate", 2, field, reference)));
  };
  EXPECT_EQ(read(with_door("SmallKey", "lock")).gates.at(0).spends, "SmallKey");
  EXPECT_EQ(settled(with_door("Token", "spends")).gates.at(0).spends, "Token");
  EXPECT_EQ(settled(with_door("Orb", "needs")).gates.at(0).needs.at("Orb"), 1);
  EXPECT_EQ(read(with_door("Lever", "while")).gates.at(0).while_, "lever");
  EXPECT_EQ(settled(with_door("WallLever", "openedBy")).gates.at(0).unless, "lever");
}

TEST_F(LdtkWorlds, ALargeEntityStartsAtItsMiddle) {
  const std::string giant =
      R"({"__identifier": "Start", "__grid": [0, 0], "px": [0, 0], "__pivot": [0, 0], "width": 30, "height": 10})";
  EXPECT_EQ(read(project(level("A", {}, "0, 0, 0", giant))).agents.at(0).start, (Cell{1, 0}));
}

TEST_F(LdtkWorlds, AValueWithoutARoleIsInDoubt) {
  const std::string file = project(level("A", {}, "0, 2, 0", entity("Start", 0) + "," + entity("Goal", 2)));
  const Scenario lava = settled(edited(file, "vine", "lava"));
  EXPECT_EQ(suggested(), "--role Land:lava=deadly");
  EXPECT_EQ(lava.hazards, (std::vector<Hazard>{Timed{.name = "lava", .cells = Cell{1, 0}, .during = {{0, forever}}}}));
  EXPECT_EQ(arrival(read(edited(file, "vine", "lava"), {.roles = {{"*", "ignore"}}})), 2);
  EXPECT_EQ(arrival(read(edited(file, "vine", "non_solid"))), 2);
  EXPECT_EQ(walls_of(read(edited(file, "0, 2, 0", "0, 1, 2"))), ".#.");
}

TEST_F(LdtkWorlds, OtherLevelsAreInDoubt) {
  EXPECT_EQ(walls_of(settled(project(level("A", {}, "0, 0, 0") + "," + level("B", {30, 0}, "0, 1, 0")))), "....#.");
  EXPECT_EQ(suggested(), "--level all");
}

TEST_F(LdtkWorlds, TheEditorsDisplayGivesLoopsAndUnits) {
  const std::string displays = R"("defs": {"entities": [{"identifier": "Guard", "fieldDefs": [
    {"identifier": "route", "editorDisplayMode": "PointPathLoop"},
    {"identifier": "radius", "editorDisplayMode": "RadiusPx"}]}], )";
  const auto guard = [&](const std::string& text) {
    return std::get<Mover>(
        read(edited(project(level("A", {}, "0, 0, 0", text)), R"("defs": {)", displays)).hazards.at(0));
  };
  EXPECT_EQ(guard(entity("Guard", 0, "radius", "15")).radius, 1.5);
  const std::string walker = entity("Guard", 0, "route", R"([{"cx": 0, "cy": 0}, {"cx": 2, "cy": 0}])");
  EXPECT_EQ(guard(edited(walker, R"("__type": "")", R"("__type": "Array<Point>")")),
            (Mover{.name = "guard", .route = {{0, 0}, {2, 0}}, .ending = Ending::loop}));
}

TEST_F(LdtkWorlds, AnEntityOnACoarserGridStandsWhereItIsDrawn) {
  const std::string start =
      R"({"__identifier": "Start", "__grid": [0, 0], "px": [0, 0], "__pivot": [0, 0], "width": 10, "height": 10})";
  const std::string file =
      edited(project(level("A", {}, "0, 0, 0", start)), R"("__gridSize": 10)", R"("__gridSize": 20)");
  EXPECT_EQ(read(file).agents.at(0).start, (Cell{0, 0}));
}

TEST_F(LdtkWorlds, TaggedTilesTakeRoles) {
  const std::string tags =
      R"("defs": {"tilesets": [{"uid": 5, "enumTags": [{"enumValueId": "Solid", "tileIds": [8]}]}], )";
  const std::string tiles =
      R"("__tilesetDefUid": 5, "gridTiles": [{"px": [10, 0], "t": 8}, {"px": [0, 0], "t": 7}], "__cWid")";
  EXPECT_EQ(
      walls_of(settled(edited(edited(project(level("A", {}, "0, 0, 0")), R"("defs": {)", tags), R"("__cWid")", tiles))),
      ".#.");
  EXPECT_EQ(suggested(), "--role tag:Solid=wall");
}

TEST_F(LdtkWorlds, AnOldVersionIsNamed) {
  const std::string file = edited(project(level("A", {}, "")), "intGridCsv", "intGrid");
  EXPECT_TRUE(refuses(edited(file, R"("value": 1, )", ""), "an LDtk older than 0.8"));
}

TEST_F(LdtkWorlds, LevelsAreJoinedWhereTheyLie) {
  const std::string east =
      level("East", {10, 0}, "0, 0, 1", entity("Switch", 0, "targets", R"([{"entityIid": "Gate"}])"));
  const std::string file = project(east + "," + level("West", {-10, 10}, "1, 0, 0", entity("Gate", 1)));
  const Scenario world = read(file, {.level = "all"});
  EXPECT_EQ(walls_of(world), "##..#/#..##");
  EXPECT_EQ(world.gates, (std::vector<Gate>{{.name = "gate", .cells = Cell{1, 1}, .key = Cell{2, 0}}}));
  EXPECT_EQ(world.places.at("West"), Cells(Rect{0, 1, 3, 1}));
  EXPECT_EQ(warnings(), "");
  guess(file, {.level = "East"});
  EXPECT_TRUE(warned("--level all reads the whole world"));
  guess(edited(file, R"("worldY": 10)", R"("worldY": 2)"), {.level = "all"});
  EXPECT_TRUE(warned("nearest whole cell of the world: 'West'"));
  EXPECT_TRUE(warned("levels overlap"));
  EXPECT_EQ(walls_of(guess(edited(file, "West", "all"), {.level = "all"})), "#..");
  EXPECT_TRUE(refuses(edited(file, "-10", "-9000000"), "the map of all the levels is", {.level = "all"}));
}

TEST_F(LdtkWorlds, DepthsAndLinearLevelsAreFloors) {
  const std::string levels = level("Hall", {}, "0, 0, 0", entity("Link", 0, "to", R"({"entityIid": "Pad"})")) + "," +
                             level("Loft", {}, "0, 1, 0", entity("Pad", 2), 1);
  const Scenario deep = guess(project(levels), {.level = "all"});
  EXPECT_EQ(walls_of(deep), "...#.#.");
  EXPECT_EQ(deep.links, (std::vector<Link>{{.from = {0, 0}, .to = {6, 0}, .both_ways = false}}));
  EXPECT_EQ(deep.floors.at(1), (Floor{"depth_1", {4, 0, 3, 1}}));
  EXPECT_EQ(parse(to_yaml(deep)), deep);
  const Scenario linear = guess(project(levels, "LinearHorizontal"), {.level = "all"});
  EXPECT_EQ(linear.floors.at(1), (Floor{"Loft", {4, 0, 3, 1}}));
  EXPECT_TRUE(warned("only links join: 'Hall', 'Loft'"));
}

TEST_F(LdtkWorlds, ARoleCanBeForOneKindOfItem) {
  const std::string cast = entity("Item", 0, "type", R"("Gold")") + "," + entity("Item", 1, "type", R"("Wood")") + "," +
                           entity("Link", 0, "destination", R"({"cx": 2, "cy": 0})");
  const Scenario scenario = guess(project(level("A", {}, "0, 0, 0", cast)), {.roles = {{"Item:Wood", "goal"}}});
  EXPECT_EQ(scenario.places.at("goal"), Cells(Cell{1, 0}));
  EXPECT_EQ(scenario.links.at(0).to, (Cell{2, 0}));
}

}  // namespace
}  // namespace sidestep
