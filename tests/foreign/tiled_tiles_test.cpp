#include "foreign/tiled_maps.hpp"

namespace sidestep {
namespace {

using TiledTiles = Levels;
using namespace tmx;  // NOLINT(*-using-namespace)

constexpr std::string_view whole_shape = "<objectgroup><object width='10' height='10'/></objectgroup>";

/// Tile 1 says nothing, 2 is said not to collide, and 3 to collide.
std::string flagged() { return tileset({"", with({{"collides", "false"}}), with({{"collides", "true"}})}); }

TEST_F(TiledTiles, ATileThatSaysItIsNotSolidIsFloor) {
  EXPECT_EQ(walls_of(read(map(4, 1, flagged() + layer("Walls", 4, "2,3,0,2")))), ".#..");
  EXPECT_TRUE(warned("tiles are floor because of the mark 'collides', though in a layer of walls: 'Walls'"));
  EXPECT_EQ(walls_of(read(map(2, 1, tileset({with({{"isWalkable", "true"}})}) + layer("Walls", 2, "1,2")))), ".#");
}

TEST_F(TiledTiles, SolidTakesJustTheTilesWithTheProperty) {
  const std::string level = map(4, 1, flagged() + layer("Low", 4, "1,2,3,0") + layer("High", 4, "0,0,0,3"));
  EXPECT_EQ(walls_of(read(level, {.solid = "Collides"})), "..##");
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(walls_of(read(level, {.walls = "High", .solid = "collides"})), "...#");
  EXPECT_EQ(walls_of(read(level, {.walls = "none"})), "....");
  EXPECT_EQ(warnings(), "");
  EXPECT_TRUE(refuses(level, "no tile has that property; those that are true or false are 'collides'", {.solid = "x"}));
  EXPECT_TRUE(refuses(level, "no tile has a collision shape", {.solid = "shapes"}));
  write("level", level);
  EXPECT_EQ(walls_of(read("sidestep: 1\nmap: {file: level, walls: Low, solid: collides}")), "..#.");

  EXPECT_EQ(walls_of(read(level)), "..##");
  EXPECT_EQ(walls_of(read(level, {.walls = "Low"})), "#.#.");
  EXPECT_TRUE(warned("leaves out layers that hold tiles with the mark 'collides': 'High'"));
  EXPECT_EQ(walls_of(settled(edited(level, "Low", "Walls"))), "#.##");
  EXPECT_EQ(suggested(), "--role layer:Walls=wall");
}

TEST_F(TiledTiles, SolidShapesTakesTheTilesWithACollisionShape) {
  const std::string spot = "<objectgroup><object x='5' y='5'><point/></object></objectgroup>";
  const std::string level = map(3, 1, tileset({spot, std::string(whole_shape)}) + layer("Cave", 3, "2,1,2"));
  EXPECT_EQ(walls_of(read(level, {.solid = "shapes"})), "#.#");
  EXPECT_EQ(walls_of(read(level)), "#.#");
  EXPECT_EQ(walls_of(read(level, {.walls = "Cave"})), "###");
}

TEST_F(TiledTiles, OldJsonTilesetsKeepTheirTilesInMaps) {
  const std::string level = R"({"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1,
    "tileproperties": {"0": {"solid": true, "width": "wide"}},
    "tiles": {"1": {"objectgroup": {"objects": [{"width": 8, "height": 8}]}}}}],
    "layers": [{"type": "tilelayer", "name": "World", "width": 3, "height": 1, "data": [1, 2, 3]}]})";
  EXPECT_EQ(walls_of(read(level)), "##.");
  EXPECT_EQ(walls_of(read(level, {.solid = "solid"})), "#..");
}

TEST_F(TiledTiles, ALargeTileReachesUpAndToTheRight) {
  const auto walls = [&](const std::string& attributes, const std::string& tile, const std::string& inside = "",
                         const LoadOptions& options = {}) {
    return walls_of(guess(map(4, 3,
                              "<tileset firstgid='1' " + attributes + ">" + inside + "</tileset>" +
                                  layer("Walls", 4, "0,0,0,0,0,0,0,0,0," + tile + ",0,0")),
                          options));
  };
  const std::string tall = "tilewidth='20' tileheight='30'";
  EXPECT_EQ(walls(tall, "1"), ".##./.##./.##.");
  EXPECT_TRUE(warned("tiles larger than a cell"));
  EXPECT_EQ(walls(tall, "536870913"), "..../.###/.###");
  EXPECT_EQ(walls(tall, "1", "<tileoffset x='-10' y='10'/>"), "..../..../.#..");
  EXPECT_TRUE(warned("block only their own cells"));
  EXPECT_EQ(walls(tall + " tilerendersize='grid'", "1"), "..../..../.#..");
  EXPECT_EQ(walls("tilewidth='10' tileheight='15'", "1"), "..../..../.#..");
  EXPECT_EQ(walls(tall, "1", "<tile id='0'><image width='10' height='20'/></tile>"), "..../.#../.#..");
  const std::string trunk = "<tile id='0'><objectgroup><object y='20' width='10' height='10'/></objectgroup></tile>";
  EXPECT_EQ(walls(tall, "1", trunk, {.solid = "shapes"}), "..../..../.#..");
  EXPECT_EQ(walls(tall, "1", trunk + "<tileoffset x='-10' y='-10'/>", {.solid = "shapes"}), "..../#.../....");
  EXPECT_EQ(walls(tall, "2147483649", trunk, {.solid = "shapes"}), "..../..../..#.");
}

TEST_F(TiledTiles, TileObjectsAreJudgedLikeTiles) {
  const std::string left_half = "<objectgroup><object width='5' height='10'/></objectgroup>";
  const std::string things = "<object gid='1' y='10' width='20'/><object gid='2' x='30' y='10'/>";
  EXPECT_EQ(walls_of(read(map(4, 1, tileset({left_half, with({{"solid", "true"}})}) + objects(things)))), "#..#");
}

TEST_F(TiledTiles, ATileObjectWithoutASizeHasItsTiles) {
  const std::string set =
      "<tileset firstgid='1' tilewidth='30' tileheight='30'><tile id='0'><image width='10' "
      "height='10'/></tile></tileset>";
  for (const std::string size : {"", "width='0' height='0'"}) {
    const std::string level =
        map(3, 3, set + objects(edited("<object type='start' gid='1' x='10' y='30' SIZE/>", "SIZE", size)));
    EXPECT_EQ(read(level, {.walls = "none"}).agents.at(0).start, (Cell{1, 2}));
    EXPECT_EQ(read(edited(level, " gid='1'", " gid='2'"), {.walls = "none"}).agents.at(0).start, (Cell{2, 1}));
  }
}

TEST_F(TiledTiles, PropertiesGiveCostsAndDirections) {
  const std::string set = tileset({with({{"cost", "2.5"}}), with({{"one way", "Right"}}), with({{"cost", "1"}})});
  const Scenario scenario =
      read(map(4, 1, set + layer("Mud", 4, "1,1,2,3758096386") + layer("Bridge", 4, "0,3,0,0")), {.walls = "none"});
  const Directions rightwards{.right = true, .down = true, .up = true};
  const Directions upwards{.right = true, .left = true, .up = true};
  const std::vector<Terrain> expected{{.cells = Rect{0, 0, 2, 1}, .cost = Cost{5, 2}},
                                      {.cells = Cell{2, 0}, .enter = rightwards, .leave = rightwards},
                                      {.cells = Cell{3, 0}, .enter = upwards, .leave = upwards},
                                      {.cells = Cell{1, 0}, .cost = 1}};
  EXPECT_EQ(scenario.terrain, expected);
  EXPECT_EQ(warnings(), "");
}

TEST_F(TiledTiles, RolesGiveClassesOfTilesAMeaning) {
  const std::string level = map(
      2, 1,
      "<tileset firstgid='1'><tile id='0' type='Rock'/><tile id='1' type='Sand'/></tileset>" + layer("Land", 2, "1,2"));
  const Scenario scenario = read(level, {.roles = {{"Rock", "wall"}, {"Sand", "slow:3"}}});
  EXPECT_EQ(walls_of(scenario), "#.");
  EXPECT_EQ(scenario.terrain, (std::vector<Terrain>{{.cells = Cell{1, 0}, .cost = 3}}));
  EXPECT_EQ(warnings(), "");
  EXPECT_TRUE(refuses(level, "as in slow:3", {.roles = {{"Sand", "slow:up"}}}));
}

TEST_F(TiledTiles, WhatMayBearOnMovementIsInDoubt) {
  const std::string set = tileset({with({{"enter_from", "up"}, {"cost", "0.5"}, {"center", "1"}, {"ladder", "false"}}),
                                   with({{"unused_speed", "2"}})});
  EXPECT_EQ(walls_of(settled(map(1, 1, set + layer("Walls", 1, "0") + layer("Grass", 1, "1")))), "#");
  EXPECT_EQ(suggested(), "--role tile.cost=slow:2 --role tile.enter_from=wall");
}

TEST_F(TiledTiles, EveryLayerOfWallsCounts) {
  EXPECT_EQ(walls_of(read(map(2, 1, layer("Walls", 2, "1,0") + layer("Walls 2", 2, "0,1")))), "##");
  EXPECT_EQ(walls_of(read(map(2, 1, edited(layer("Trees", 2, "0,1"), "<data", with({{"solid", "true"}}) + "<data")))),
            ".#");
}

TEST_F(TiledTiles, AGroupCanBeNamedLikeWalls) {
  const std::string group =
      "<group name='Walls'>" + layer("Oak", 3, "1,0,0") + layer("Low wall", 3, "0,0,1") + "</group>";
  EXPECT_EQ(walls_of(read(map(3, 1, group))), "#.#");
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(walls_of(guess(map(3, 1, group + layer("Collision", 3, "0,1,0")))), ".#.");
  EXPECT_TRUE(warned("a layer may be walls: 'Walls/Oak'"));
}

TEST_F(TiledTiles, LargeTilesAreLimited) {
  std::string corners;
  for (int i = 0; i < 20'000; ++i) {
    corners += i % 2 == 0 ? "0,0 " : "9,10000 ";
  }
  const std::string set =
      "<tileset firstgid='1' tilewidth='10' tileheight='10000'><tile id='0'><objectgroup><object>"
      "<polygon points='" +
      corners + "'/></object></objectgroup></tile></tileset>";
  const std::string low = edited(layer("Trees", 1, "1"), "width", "y='999' width");
  EXPECT_TRUE(refuses(map(1, 1000, set + low), "too many cells in the outlines of large tiles"));
}

}  // namespace
}  // namespace sidestep
