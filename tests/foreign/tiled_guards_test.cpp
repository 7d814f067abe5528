#include "foreign/tiled_maps.hpp"

namespace sidestep {
namespace {

using tmx::with;

class TiledGuards : public Levels {
 protected:
  static std::string yard(const std::string& objects, const std::string& tilesets = "") {
    return tmx::map(6, 4, tilesets + tmx::objects("", "Walls") + tmx::objects(objects));
  }

  Mover first_guard(const std::string& level) { return std::get<Mover>(read(level).hazards.at(0)); }

  static std::string camera(const std::string& facing) {
    return "<object type='guard'><properties><property name='sight' value='3'/><property name='angle' value='60'/>" +
           facing + "</properties></object>";
  }
};

TEST_F(TiledGuards, AStandingGuardFacesAsItIsTurned) {
  EXPECT_EQ(first_guard(yard(edited(camera(""), "type", "rotation='90' type"))).sight, (Sight{3, 60, {90}}));
  const std::string flipped = edited(camera(""), "type", "gid='2147483649' y='10' type");
  EXPECT_EQ(first_guard(yard(flipped, tmx::tileset({}))).sight, (Sight{3, 60, {180}}));
  EXPECT_EQ(first_guard(yard(camera("<property name='direction' value='North'/>"))).sight, (Sight{3, 60, {270}}));
}

TEST_F(TiledGuards, AnEnumsIndexIsNotDegrees) {
  const std::string level = yard(camera("<property name='facing' type='int' propertytype='Way' value='1'/>"));
  EXPECT_EQ(std::get<Mover>(settled(level).hazards.at(0)).sight, (Sight{3}));
  EXPECT_EQ(first_guard(edited(level, "Way", "UpLeftDownRight")).sight, (Sight{3, 60, {180}}));
  write("game.tiled-project", R"({"propertyTypes": [{"name": "Way", "type": "enum", "values": ["Left", "Down"]}]})");
  EXPECT_EQ(first_guard(level).sight, (Sight{3, 60, {90}}));
}

TEST_F(TiledGuards, ClassesTakeTheirDefaultsFromTheProject) {
  const std::string project = R"({"folders": ["maps"], "propertyTypes": [
    {"name": "Eyes", "members": [{"name": "range", "type": "int", "value": 4}, {"name": "angle", "type": "int", "value": 10}]},
    {"name": "guard", "members": [{"name": "speed", "type": "int", "value": 2}, {"name": "phase", "type": "int", "value": 1},
      {"name": "sight", "type": "class", "propertyType": "Eyes", "value": {"angle": 45}}]}]})";
  const std::string level = yard("<object type='guard'>" + with({{"speed", "3"}}) + "</object>");
  write("game.tiled-project", project);
  const Hazard expected = Mover{.name = "guard", .route = {{0, 0}}, .speed = 3, .phase = 1, .sight = Sight{4, 45}};
  EXPECT_EQ(load(write("maps/north/a.tmx", level)).hazards.at(0), expected);
  EXPECT_EQ(std::get<Mover>(load(write("drafts/a.tmx", level)).hazards.at(0)).phase, 0);
  const auto archive = [&](const std::filesystem::path& file) {
    return file == "*.tiled-project" ? std::optional{project} : std::nullopt;
  };
  EXPECT_EQ(parse(level, "maps/a.tmx", {.read_file = archive}).hazards.at(0), expected);
  write("game.tiled-project", edited(project, R"("propertyType": "Eyes")", R"("propertyType": "guard")"));
  EXPECT_TRUE(refuses(level, "nested deeper"));
}

TEST_F(TiledGuards, AGuardWalksTheLineOrThePointsThatItRefersTo) {
  const std::string guard = "<object type='guard' x='35' y='5'>" + with({{"path", "@7"}}) + "</object>";
  const std::string line = "<object id='7' x='5' y='5'><polyline points='0,0 30,0'/></object>";
  EXPECT_EQ(first_guard(yard(guard + line)),
            (Mover{.name = "guard", .route = {{3, 0}, {0, 0}}, .ending = Ending::bounce}));
  EXPECT_EQ(warnings(), "");
  settled(yard(edited(guard, "guard", "Enemy") + line));
  EXPECT_EQ(suggested(), "--role Enemy=guard");
  const std::string points =
      "<object id='7' x='35' y='25'>" + with({{"next", "@8"}}) + "</object><object id='8' x='5' y='25'/>";
  EXPECT_EQ(first_guard(yard(guard + points)).route, (std::vector<Waypoint>{{3, 0}, {3, 2}, {0, 2}}));
}

TEST_F(TiledGuards, ARepeatedPointIsAPause) {
  EXPECT_EQ(
      first_guard(yard("<object type='guard' x='5' y='5'><polyline points='0,0 0,0 0,0 1,1 20,0'/></object>")).route,
      (std::vector<Waypoint>{{Cell{0, 0}, 2}, {2, 0}}));
}

TEST_F(TiledGuards, AllOfALargeBodyIsDeadly) {
  const std::string ends = "<object type='start' x='5' y='35'/><object type='goal' x='55' y='35'/>";
  EXPECT_EQ(arrival(read(yard(ends + "<object type='guard' x='10' width='30' height='40'/>"))), -1);
  const std::string giant = "<object type='guard' x='10' width='20' height='20'>" + with({{"path", "@7"}}) +
                            "</object><object id='7' x='20' y='10'><polyline points='0,0 20,0'/></object>";
  const Scenario walking = read(yard(giant));
  EXPECT_EQ(walking.hazards,
            (std::vector<Hazard>{
                Mover{.name = "guard", .route = {{1, 0}, {3, 0}}, .ending = Ending::bounce, .size = {2, 2}}}));
  const Scenario seeing = read(yard(edited(giant, "<property ", "<property name='sight' value='2'/><property ")));
  EXPECT_EQ(std::get<Mover>(seeing.hazards.at(0)).route.front().at, (Cell{2, 1}));
  EXPECT_EQ(std::get<Mover>(seeing.hazards.at(1)).size, (Size{2, 2}));
  EXPECT_EQ(first_guard(yard(edited(giant, "0,0 20,0", "0,0 -20,0"))).radius, 1.5);
}

TEST_F(TiledGuards, ATileObjectIsWhereItsDrawingOffsetPutsIt) {
  const std::string set = "<tileset firstgid='1' tilewidth='10' tileheight='10'><tileoffset x='10' y='-10'/></tileset>";
  EXPECT_EQ(read(yard("<object type='start' gid='1' x='0' y='30'/>", set)).agents.at(0).start, (Cell{1, 1}));
}

TEST_F(TiledGuards, AnIsometricMapIsASquareGrid) {
  const std::string objects = "<object type='start' x='25' y='15'/><object type='wall' gid='1' x='20' y='10'/>";
  const std::string level = edited(yard(objects, "<tileset firstgid='1' tilewidth='20' tileheight='40'/>"),
                                   "tilewidth='10'", "orientation='isometric' tilewidth='20'");
  EXPECT_EQ(walls_of(read(level)), ".#..../....../....../......");
  EXPECT_EQ(read(level).agents.at(0).start, (Cell{2, 1}));
  EXPECT_EQ(read(edited(level, "name='Things'", "offsetx='10' offsety='5'")).agents.at(0).start, (Cell{3, 1}));
}

}  // namespace
}  // namespace sidestep
