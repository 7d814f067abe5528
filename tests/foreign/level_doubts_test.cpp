#include "foreign/tiled_maps.hpp"

namespace sidestep {
namespace {

using tmx::layer;
using tmx::tileset;
using tmx::with;

class LevelDoubts : public Levels {
 protected:
  /// Five cells in a row, from a start to a goal.
  static std::string corridor(const std::string& layers, const std::string& objects = "") {
    return tmx::map(
        5, 1, layers + tmx::objects(objects + "<object type='start' x='5' y='5'/><object type='goal' x='45' y='5'/>"));
  }

  static std::string middle(const std::string& name, const std::string& tile = "1") {
    return layer(name, 5, "0,0," + tile + ",0,0");
  }
  static std::string no_walls() { return middle("Walls", "0"); }
  static std::string thing(const std::string& type, const std::string& inside = "") {
    return "<object type='" + type + "' x='25' y='5'>" + inside + "</object>";
  }
};

TEST_F(LevelDoubts, AnObjectWithoutARoleIsRefusedUnlessGuessed) {
  const std::string level = corridor(no_walls(), thing("Enemy"));
  EXPECT_EQ(arrival(settled(level)), -1);
  EXPECT_EQ(suggested(), "--role Enemy=guard");
  EXPECT_EQ(arrival(read(level, {.roles = {{"*", "ignore"}}})), 4);
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(arrival(guess(level)), 4);
  EXPECT_TRUE(warned("objects have no role: 1 'Enemy'"));
  EXPECT_EQ(arrival(settled(corridor(no_walls() + tmx::objects("<object x='25' y='5'/>", "Traps")))), -1);
  EXPECT_EQ(suggested(), "--role layer:Traps=deadly");
}

TEST_F(LevelDoubts, DangerThatPassesIsReadFromProperties) {
  const auto hazard = [&](const std::string& type, const std::string& inside) {
    return read(corridor(no_walls(), thing(type, inside))).hazards.at(0);
  };
  EXPECT_EQ(hazard("fire", with({{"range", "1"}, {"lasts", "3"}, {"since", "2"}})),
            Hazard(Spread{.name = "fire", .sources = Cell{2, 0}, .range = 1, .lasts = 3}));
  EXPECT_EQ(hazard("deadly", with({{"clears", "6"}})), Hazard(Timed{"deadly", Cell{2, 0}, {{0, 5}}}));
  EXPECT_EQ(std::get<Spread>(settled(corridor(no_walls(), thing("fire", with({{"range", "25"}})))).hazards.at(0)).range,
            3);
  EXPECT_EQ(suggested(), "--role fire.range=pixels");
  settled(corridor(no_walls(), thing("fire", with({{"clears", "6"}}))));
  EXPECT_EQ(suggested(), "--role fire.clears=ignore");
}

TEST_F(LevelDoubts, ATravelMapNeedsNoStart) {
  const std::string level = tmx::map(5, 1, no_walls() + tmx::objects(thing("goal")));
  EXPECT_TRUE(read(level).agents.empty());
  EXPECT_TRUE(read(level, {.for_travel = true}).agents.at(0).goal == Cells(Cell{2, 0}));
}

TEST_F(LevelDoubts, WhatNothingCanReachIsNotAskedAbout) {
  const auto level = [](const std::string& inside) {
    return tmx::map(
        5, 1,
        middle("Walls") + tmx::objects("<object type='start' x='5' y='5'/><object type='goal' x='15' y='5'/>"
                                       "<object type='Enemy' x='35' y='5'>" +
                                       inside + "</object>"));
  };
  EXPECT_EQ(arrival(read(level(""))), 1);
  EXPECT_TRUE(warned("no agent can get there"));
  EXPECT_EQ(arrival(settled(level(with({{"radius", "2"}})))), -1);
  write("level", level(""));
  EXPECT_TRUE(refuses("{sidestep: 1, map: {file: level}, agents: [{start: [4, 0]}]}", "--role Enemy=guard"));
}

TEST_F(LevelDoubts, TheDoubtsThatASuggestionRaisesAreListedToo) {
  const std::string enemy = thing("Enemy", with({{"speed", "40"}, {"viewDistance", "30"}, {"loot", "gold"}}));
  const Scenario scenario = settled(corridor(layer("Rocks", 5, "0,0,0,1,0"), enemy));
  EXPECT_EQ(suggested(),
            "--walls Rocks --role Enemy=guard --role Enemy.speed=pixels --role Enemy.viewDistance=sight:pixels");
  EXPECT_EQ(scenario.hazards.at(0), Hazard(Mover{.name = "guard", .route = {{2, 0}}, .speed = 4, .sight = Sight{3}}));
}

TEST_F(LevelDoubts, ASpareEnemyBesideTheMapIsLeftOut) {
  EXPECT_EQ(settled(corridor(no_walls(), thing("Enemy") + "<object type='Enemy' x='-30'/>")).hazards.size(), 1U);
  EXPECT_TRUE(warned("objects off the map are ignored: 'Enemy'"));
}

TEST_F(LevelDoubts, ADoubtThatARoleRemovesIsNotListed) {
  const std::string door = "<object id='3' type='door' x='25' y='5'/>";
  const std::string button = "<object type='Button' x='15' y='5'>" + with({{"wire", "@3"}}) + "</object>";
  EXPECT_EQ(arrival(settled(corridor(no_walls(), door + button))), 4);
  EXPECT_EQ(suggested(), "--role Button=switch");
}

TEST_F(LevelDoubts, ALaterErrorDoesNotHideADoubt) {
  const std::string level = corridor(layer("Walls", 5, "1,0,0,0,0"), thing("Enemy"));
  EXPECT_TRUE(refuses(level, "is in a wall"));
  EXPECT_TRUE(refuses(level, "--role Enemy=guard"));
}

TEST_F(LevelDoubts, APropertyInUnknownUnitsOrOfAnotherKindIsInDoubt) {
  const std::string level = corridor(no_walls(), thing("guard", with({{"speed", "120"}})));
  const auto speed = [&](const char* role) {
    return std::get<Mover>(read(level, {.roles = {{"guard.speed", role}}}).hazards.at(0)).speed;
  };
  EXPECT_EQ(speed("pixels"), Speed{12});
  EXPECT_EQ(speed("cells"), Speed{120});
  EXPECT_EQ(speed("ignore"), Speed{});
  settled(edited(level, "120", "brisk"));
  EXPECT_EQ(suggested(), "--role guard.speed=ignore");
}

TEST_F(LevelDoubts, SourcesOfWallsAddUp) {
  EXPECT_EQ(arrival(read(corridor(tileset({with({{"collides", "true"}})}) + no_walls() + middle("Trees")))), -1);
  EXPECT_EQ(arrival(read(corridor(tileset({with({{"ge_collide", "true"}})}) + middle("Land")))), -1);
  EXPECT_EQ(arrival(read(corridor(middle("hedge_blocking")))), -1);
  EXPECT_EQ(arrival(read(corridor("", "<object name='blocker' x='25' y='5'/>"))), -1);
  EXPECT_EQ(arrival(read(corridor(no_walls(), thing("Thing", with({{"solid", "true"}}))))), -1);
}

TEST_F(LevelDoubts, ALayerMayDenyThatItIsWalls) {
  for (const char* name : {"NoCollision", "plants_nonblocking", "Not solid", "unblocked"}) {
    EXPECT_EQ(arrival(read(corridor(no_walls() + middle(name)))), 4) << name;
  }
  EXPECT_EQ(arrival(read(corridor(edited(middle("Walls"), "<data", with({{"collides", "false"}}) + "<data")))), 4);
  EXPECT_EQ(arrival(settled(corridor(middle("Cliffs") + middle("NoCollision", "0")))), -1);
  EXPECT_EQ(suggested(), "--walls Cliffs");
}

TEST_F(LevelDoubts, ALayerOrATileMayBeDeadly) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {middle("Lava"), "layer:Lava=deadly"},
      {"<tileset firstgid='1'><tile id='0' type='Spikes'/></tileset>" + middle("Land"), "Spikes=deadly"},
      {tileset({with({{"damage", "5"}})}) + middle("Land"), "tile.damage=deadly"},
      {tileset({with({{"terrain", "acid"}})}) + middle("Land"), "tile.terrain:acid=deadly"},
      {tileset({with({{"enter_from", ""}})}) + middle("Land"), "tile.enter_from=wall"},
      {middle("Water"), "layer:Water=wall"}};
  for (const auto& [layers, role] : cases) {
    EXPECT_EQ(arrival(settled(corridor(no_walls() + layers))), -1) << role;
    EXPECT_EQ(suggested(), "--role " + role);
  }
}

TEST_F(LevelDoubts, ALayerCalledWalkableIsJudgedByWhereTheStartIs) {
  EXPECT_EQ(walls_of(settled(corridor(middle("Walkable")))), "..#..");
  EXPECT_EQ(suggested(), "--walls Walkable");
  EXPECT_EQ(walls_of(settled(corridor(layer("Walkable", 5, "1,1,1,0,1")))), "...#.");
  EXPECT_EQ(suggested(), "--role layer:Walkable=walkable");
}

TEST_F(LevelDoubts, ATileIsPickedByItsNumber) {
  const std::string level = corridor("<tileset firstgid='1' name='collision'/>" + layer("Collision", 5, "0,1,2,0,0"));
  EXPECT_EQ(walls_of(settled(level)), ".##..");
  EXPECT_EQ(walls_of(read(level, {.roles = {{"collision:0", "ignore"}}})), "..#..");
}

TEST_F(LevelDoubts, ATileMayBeSolidOnOneSide) {
  const std::string set = tileset({with({{"ge_collide_left", "true"}}), with({{"collides_top", "true"}})});
  EXPECT_EQ(arrival(read(corridor(set + middle("Land")))), -1);
  EXPECT_EQ(arrival(read(corridor(set + middle("Land", "2")))), 4);
}

TEST_F(LevelDoubts, AMissingTilesetMattersIfItIsUsed) {
  const std::string set = "<tileset firstgid='5' source='art/boulders.tsx'/>" + no_walls();
  EXPECT_EQ(arrival(settled(corridor(set + middle("Land", "5")))), -1);
  EXPECT_EQ(suggested(), "--role 'boulders:*=wall'");
  EXPECT_EQ(arrival(read(corridor(set + middle("Land", "1")))), 4);
  EXPECT_TRUE(warned("tilesets are missing"));
}

TEST_F(LevelDoubts, AProjectKeepsItsOptionsInOneFile) {
  const LoadOptions project{
      .options = write("options", "walls: [Stone, Ice]\nsolid: hard\nlevel: all\nrole: [Enemy=guard, Ghost=guard]")};
  const std::string level = corridor(middle("Stone", "0"), thing("Enemy"));
  EXPECT_EQ(arrival(read(level, project)), -1);
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(arrival(read(corridor(middle("Walls")), project)), -1);
  EXPECT_EQ(arrival(read("{sidestep: 1, map: S.G, agents: [{start: S, goal: G}]}", project)), 2);
  write("level", level);
  EXPECT_EQ(arrival(read("{sidestep: 1, map: {file: level, options: options, role: enemy=ignore}}")), 4);
  EXPECT_TRUE(refuses(level, "options:1", {.options = write("options", "wall: Stone")}));
}

}  // namespace
}  // namespace sidestep
