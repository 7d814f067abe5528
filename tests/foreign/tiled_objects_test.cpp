#include "foreign/levels.hpp"

namespace sidestep {
namespace {

/// Five by three tiles of ten pixels, with a wall at [2, 2].
std::string level_with(const std::string& objects, const std::string& tilesets = "") {
  return "<map width='5' height='3' tilewidth='10' tileheight='10'>" + tilesets +
         "<layer name='Walls' width='5' height='3'><data encoding='csv'>0,0,0,0,0,0,0,0,0,0,0,0,1,0,0</data></layer>\n"
         "<objectgroup name='Things'>" +
         objects + "</objectgroup></map>";
}

std::string properties_of(std::initializer_list<std::pair<std::string, std::string>> properties) {
  std::string xml = "<properties>";
  for (const auto& [name, value] : properties) {
    xml.append("<property name='").append(name).append("' value='").append(value).append("'/>");
  }
  return xml + "</properties>";
}

class TiledThings : public Levels {
 protected:
  /// The cells of a fire with these attributes and children.
  std::string covered_by(const std::string& attributes, const std::string& children = "") {
    const Scenario scenario = read(level_with("<object type='fire' " + attributes + ">" + children + "</object>"));
    return cells_on(scenario, std::get<Spread>(scenario.hazards.at(0)).sources);
  }

  Hazard hazard_from(const std::string& type, const std::string& children) {
    return guess(level_with("<object type='" + type + "' x='5' y='5'>" + children + "</object>")).hazards.at(0);
  }
};

TEST_F(TiledThings, StartsAndGoalsBecomeAgents) {
  const Scenario scenario =
      read(level_with("<object class='Goal' x='40' y='0' width='10' height='20'/>"
                      "<object type='goal' x='5' y='25'>" +
                      properties_of({{"agent", "cat"}}) +
                      "</object>"
                      "<object type='START' name='Søren' x='12.5' y='19.9'>" +
                      properties_of({{"Speed", "1.5"}, {"at goal", "Stay"}, {"wait", "false"}, {"startTick", "2"}}) +
                      "<point/></object>"
                      "<object type='start' name='cat' x='50' y='30'/>"));
  const std::vector<Agent> expected{{.name = "Søren",
                                     .start = {1, 1},
                                     .start_tick = 2,
                                     .goal = Rect{4, 0, 1, 2},
                                     .at_goal = AtGoal::stay,
                                     .speed = Speed{3, 2},
                                     .wait = false},
                                    {.name = "cat", .start = {4, 2}, .goal = Cell{0, 2}}};
  EXPECT_EQ(scenario.agents, expected);
  EXPECT_EQ(warnings(), "");
}

TEST_F(TiledThings, AGuardWalksItsLine) {
  EXPECT_EQ(hazard_from("guard", "<polyline points='10,0 12,1 30,10'/>"),
            Hazard(Mover{.name = "guard", .route = {{1, 0}, {3, 1}}, .ending = Ending::bounce}));
  EXPECT_EQ(std::get<Mover>(hazard_from("guard", "<polygon points='0,0 10,0 10,10'/>")).ending, Ending::loop);
  const std::string keys = properties_of(
      {{"speed", "1/2"}, {"ending", "vanish"}, {"sight", "3"}, {"angle", "90"}, {"facing", "0, -90"}, {"phase", "1"}});
  EXPECT_EQ(hazard_from("guard", keys + "<polyline points='0,0 20,0'/>"),
            Hazard(Mover{.name = "guard",
                         .route = {{0, 0}, {2, 0}},
                         .ending = Ending::vanish,
                         .speed = Speed{1, 2},
                         .phase = 1,
                         .sight = Sight{3, 90, {0, -90}}}));
  hazard_from("guard", "<polyline points='0,20 40,20'/>");
  EXPECT_TRUE(warned("input:2: hazard 'guard': its route passes through the wall at [2, 2]"));
}

TEST_F(TiledThings, ADoorIsClosedDuringItsTicks) {
  const Hazard door = Timed{.name = "door", .cells = Cell{0, 0}, .during = {{0, 4}, {9, forever}}, .every = 20};
  for (const std::string during : {"0-4, 9-forever", "0 - 4; 9 - FOREVER", "[[0, 4], [9, null]]"}) {
    EXPECT_EQ(hazard_from("door", properties_of({{"during", during}, {"every", "20"}})), door) << during;
  }
  EXPECT_EQ(std::get<Timed>(hazard_from("door", "")).during, (std::vector<Interval>{{0, forever}}));
  EXPECT_TRUE(warned("closed for ever: 'door'"));
  EXPECT_TRUE(
      read(level_with("<object type='door'>" + properties_of({{"locked", "false"}}) + "</object>")).hazards.empty());
  EXPECT_TRUE(warned("left open: 'door'"));
  EXPECT_TRUE(fails_with("'during' is '5'", [&] { hazard_from("door", properties_of({{"during", "5"}})); }));
  EXPECT_TRUE(fails_with("negative", [&] { hazard_from("door", properties_of({{"during", "-3-5"}})); }));
}

TEST_F(TiledThings, ShapesCoverTheCellsWhoseCentresTheyHold) {
  EXPECT_EQ(covered_by("x='9' y='-20' width='22' height='31'"), ".##../...../.....");
  EXPECT_EQ(covered_by("x='11' y='0' width='2' height='20'"), ".#.../.#.../.....");
  EXPECT_EQ(covered_by("x='20' y='0' width='30' height='10' rotation='90'"), ".#.../.#.../.#...");
  EXPECT_EQ(covered_by("x='0' y='0' width='50' height='30'", "<ellipse/>"), ".###./#####/.###.");
  EXPECT_EQ(covered_by("x='0' y='0'", "<polygon points='0,0 32,0 0,32'/>"), "###../##.../#....");
  EXPECT_EQ(covered_by("x='5' y='5'", "<polyline points='0,0 20,10'/>"), "##.../.##../.....");
  EXPECT_EQ(covered_by("x='3' y='1' width='35' height='1' rotation='45'"), "##.../.##../..#..");
}

TEST_F(TiledThings, GroupsAddTheirOffsets) {
  const std::string level = edited(level_with("<object type='start' x='1' y='1'/>"), "<objectgroup name='Things'>",
                                   "<group offsetx='20'><objectgroup offsetx='10' offsety='10'>");
  EXPECT_EQ(read(edited(level, "</map>", "</group></map>")).agents.at(0).start, (Cell{3, 1}));
}

TEST_F(TiledThings, TileObjectsTakeTheirClassAndAnchorFromTheTileset) {
  const std::string level = level_with("<object gid='2147483660' x='10' y='10' width='10' height='10'/>",
                                       "<tileset firstgid='1'/><tileset firstgid='10' source='art/set'/>");
  EXPECT_TRUE(refuses(level, "a tileset is missing, so its tiles have no size, class, property or shape: 'art/set'"));
  write("art/set", "<tileset><tile id='2' type='start'>" + properties_of({{"speed", "2"}}) + "</tile></tileset>");
  EXPECT_EQ(read(level).agents.at(0), (Agent{.name = "agent0", .start = {1, 0}, .speed = 2}));
  write("art/set", R"({"type": "tileset", "objectalignment": "topright", "tiles": [{"id": 2, "type": "start"}]})");
  EXPECT_EQ(read(level).agents.at(0).start, (Cell{0, 1}));
}

TEST_F(TiledThings, ObjectsOverrideTheirTemplates) {
  const std::string level = level_with("<object template='t' x='5' y='5'/><object template='./t' x='5' y='15'>" +
                                       properties_of({{"speed", "3"}}) + "</object>");
  EXPECT_TRUE(refuses(level, "the template 't' is missing"));
  const std::vector<Hazard> expected{
      Mover{.name = "ogre", .route = {{0, 0}, {2, 0}}, .ending = Ending::bounce, .speed = 2},
      Mover{.name = "ogre_2", .route = {{0, 1}, {2, 1}}, .ending = Ending::bounce, .speed = 3}};
  write("t", "<template><object type='guard' name='ogre'>" + properties_of({{"speed", "2"}}) +
                 "<polyline points='0,0 20,0'/></object></template>");
  EXPECT_EQ(read(level).hazards, expected);
  write("t", R"({"type": "template", "object": {"type": "guard", "name": "ogre", "properties":
    [{"name": "speed", "type": "int", "value": 2}], "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 0}]}})");
  EXPECT_EQ(read(level).hazards, expected);
  write("t", "<template><object template='t'/></template>");
  EXPECT_TRUE(refuses(level, "no template of its own"));
}

TEST_F(TiledThings, TemplatesCannotMultiplyWithoutLimit) {
  write("t", "<template><object name='" + std::string(1'000'000, 'n') + "'/></template>");
  std::string objects;
  for (int i = 0; i < 300; ++i) {
    objects += "<object template='t' name='short'/>";
  }
  EXPECT_TRUE(refuses(level_with(objects), "too many bytes in the level's objects"));
}

TEST_F(TiledThings, JsonObjectsAreReadAlike) {
  const Scenario scenario = read(R"({"width": 5, "height": 3, "tilewidth": 10, "tileheight": 10, "layers": [
    {"type": "group", "offsety": 10, "layers": [{"type": "objectgroup", "name": "Walls", "objects": [
      {"x": 0, "y": 0, "width": 20, "height": 10},
      {"class": "guard", "x": 35, "y": 5, "point": true, "properties": [
        {"name": "sight", "type": "class", "value": {"range": 2, "facing": [0, 90]}}]}]}]}]})");
  EXPECT_EQ(walls_of(scenario), "...../##.../.....");
  EXPECT_EQ(scenario.hazards.at(0), Hazard(Mover{.name = "guard", .route = {{3, 1}}, .sight = Sight{2, 360, {0, 90}}}));
}

TEST_F(TiledThings, WhatIsNotUsedIsNamed) {
  const std::string level = level_with("<object type='Enemy' x='5' y='5'>" + properties_of({{"loot", "gold"}}) +
                                       "</object><object type='Teleporter'/><object/>");
  EXPECT_TRUE(guess(level).hazards.empty());
  EXPECT_TRUE(warned("1 'Enemy'; read without the suggested --role Enemy=guard"));
  EXPECT_EQ(guess(level, {.roles = {{"enemy", "guard"}, {"Teleporter", "ignore"}, {"Ghost", "fire"}}}).hazards.size(),
            1U);
  EXPECT_TRUE(warned("1 without a class, in the layer 'Things'"));
  EXPECT_TRUE(warned("properties of 'Enemy' objects are ignored: 'loot'"));
  EXPECT_TRUE(warned("does not have: 'Ghost'"));
  EXPECT_TRUE(refuses(level, "the role 'boss'", {.roles = {{"Enemy", "boss"}}}));
}

TEST_F(TiledThings, WildObjectsAreRefusedByLine) {
  EXPECT_TRUE(refuses(level_with("<object type='goal' x='500'/>"), "input:2: the object 'goal': it is off the map"));
  EXPECT_TRUE(
      refuses(level_with("<object type='start' x='25' y='25'/>"), "input:2: agent 'agent0': start [2, 2] is in"));
  EXPECT_TRUE(refuses(level_with("<object type='start' x='nan'/>"), "must be a number"));
  for (const std::string type : {"start", "guard", "fire", "wall"}) {
    EXPECT_TRUE(
        refuses(level_with("<object type='" + type + "' x='1e308' width='1e308' rotation='1e308'/>"), "too far"));
  }
  EXPECT_TRUE(refuses(level_with("<object type='fire'><polyline points='0,0 9e8,0'/></object>"), "too many cells"));
  EXPECT_TRUE(fails_with("'ending' is 'wander'", [&] { hazard_from("guard", properties_of({{"ending", "wander"}})); }));
}

}  // namespace
}  // namespace sidestep
