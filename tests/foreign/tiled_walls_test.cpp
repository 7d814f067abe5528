#include "foreign/tiled_maps.hpp"

namespace sidestep {
namespace {

class TiledWalls : public Levels {
 protected:
  /// Four cells a side, with the start at the top left and the goal below it at the bottom.
  Scenario level(const std::string& walls, const std::string& more = "") {
    const std::string ends = "<object type='start' x='5' y='5'/><object type='goal' x='5' y='35'/>";
    return read(tmx::map(4, 4, more + tmx::objects(walls, "Collision") + tmx::objects(ends)));
  }

  static std::string drawn(const std::string& kind, const std::string& points) {
    return "<object><" + kind + " points='" + points + "'/></object>";
  }
};

TEST_F(TiledWalls, ALineOnTheGridsLinesIsAFence) {
  for (const std::string& fence : {drawn("polyline", "0,20 20,20"), drawn("polyline", "20.2,19.5 -3,20.5"),
                                   std::string("<object y='20' width='20'/>")}) {
    const Scenario scenario = level(fence);
    EXPECT_EQ(walls_of(scenario), "..../..../..../....") << fence;
    EXPECT_EQ(arrival(scenario), 7) << fence;
  }
  EXPECT_EQ(arrival(level(drawn("polyline", "0,10 10,10 10,30 30,30"))), 9);
  EXPECT_TRUE(level(drawn("polyline", "0,0 40,0 40,40 0,40 0,0")).terrain.empty());
}

TEST_F(TiledWalls, NoDiagonalStepCrossesAFence) {
  Scenario scenario = level(drawn("polyline", "0,10 20,10 20,20 40,20"));
  scenario.agents.at(0).moves = 8;
  scenario.agents.at(0).corners = Corners::always;
  EXPECT_EQ(arrival(scenario), -1);
}

TEST_F(TiledWalls, ALineMayLeaveTheGridsLines) {
  const Scenario scenario = level(drawn("polyline", "0,10 20,10 25,15 40,15"));
  EXPECT_EQ(walls_of(scenario), "..../..##/..../....");
  EXPECT_EQ(arrival(scenario), -1);
  EXPECT_EQ(walls_of(level(drawn("polyline", "0,15 20,15"))), "..../##../..../....");
}

TEST_F(TiledWalls, AFenceKeepsTheDirectionsOfItsCells) {
  const std::string ledge = tmx::tileset({tmx::with({{"one_way", "up"}})}) + tmx::layer("Ledge", 4, "0,0,0,0,1,1,1,1");
  EXPECT_EQ(arrival(level(drawn("polyline", "10,10 10,20"), ledge)), -1);
}

TEST_F(TiledWalls, FencesDoNotStopFire) {
  EXPECT_TRUE(fails_with("fences stop steps, but not the spread or sight of: 'fire'",
                         [&] { level(drawn("polyline", "0,20 20,20") + "<object type='fire' x='35' y='5'/>"); }));
}

TEST_F(TiledWalls, TheThinPartsOfAPolygonAreUnbroken) {
  EXPECT_EQ(walls_of(level(drawn("polygon", "11,0 13,0 13,21 40,21 40,23 11,23"))), ".#../.#../.###/....");
  EXPECT_EQ(walls_of(level(drawn("polygon", "20,0 40,0 40,23 0,23 0,21 20,21"))), "..##/..##/##../....");
  EXPECT_EQ(walls_of(level(drawn("polygon", "-9,-9 49,-9 49,49 45,49 45,-5 -9,-5"))), "..../..../..../....");
}

TEST_F(TiledWalls, ObjectsOfTheClassWallAreEnough) {
  const std::string map = tmx::map(3, 1, tmx::objects("<object type='coin' x='5'/><object type='wall' x='25'/>"));
  EXPECT_EQ(walls_of(settled(map)), "..#");
  EXPECT_EQ(suggested(), "--role coin=ignore");
  EXPECT_EQ(walls_of(guess(map, {.walls = "Things"})), "..#");
  EXPECT_EQ(walls_of(guess(edited(map, "Things", "Collision"))), "#.#");
  EXPECT_TRUE(warned("walls by their layer or tile, but not by name: 1 'coin'"));
  EXPECT_TRUE(refuses(edited(map, "wall", "bush"), "--walls LAYER or --walls none"));
  EXPECT_EQ(walls_of(level("<object name='stop' x='35' y='5'/>")), "...#/..../..../....");
}

}  // namespace
}  // namespace sidestep
