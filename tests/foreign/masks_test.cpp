// Plain pictures as maps, and Nav2's masks.
#include "foreign/importing.hpp"

namespace sidestep {
namespace {

/// Four pixels by two, all floor.
constexpr std::string_view empty_hall = "P2 4 2 1  1 1 1 1  1 1 1 1";

class Masks : public Importing {
 protected:
  /// A ROS file of one metre a pixel at the origin, but for the `keys`.
  std::filesystem::path mask(std::string_view image, std::string keys = "") {
    write("mask image", image);
    for (const std::string usual : {"resolution: 1", "origin: [0, 0, 0]", "free_thresh: 0", "occupied_thresh: 1"}) {
      keys += keys.find(usual.substr(0, usual.find(':'))) == std::string::npos ? '\n' + usual : "";
    }
    return write("mask", as_windows_saves("image: mask image\n" + keys));
  }

  /// Each cell's cost, row after row.
  std::string costs(const std::filesystem::path& speed_mask, std::optional<double> cell_size = {}) {
    const Scenario scenario = read(empty_hall, {.cell_size = cell_size, .resolution = 1, .speed_mask = speed_mask});
    std::string text;
    for (int i = 0; i < scenario.grid.width() * scenario.grid.height(); ++i) {
      Cost cost;
      for (const Terrain& entry : scenario.terrain) {
        cost = entry.cells.contains({i % scenario.grid.width(), i / scenario.grid.width()}) ? entry.cost.value() : cost;
      }
      text += (i == 0 ? "" : " ") + cost.to_string();
    }
    return text;
  }

  std::string kept_out(const std::filesystem::path& keepout) {
    return walls_of(read(empty_hall, {.resolution = 1, .keepout = keepout}));
  }
};

using Pictures = Importing;

TEST_F(Pictures, NeedOnlyTheirScale) {
  constexpr std::string_view plan = "P3 4 1 255  0 0 0  255 255 255  255 255 0  0 0 255";
  EXPECT_EQ(walls_of(read(plan, {.resolution = 0.2})), "#..#");
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(read(plan, {.resolution = 0.2}).frame, Frame{.cell_size = 0.2});
  EXPECT_EQ(read(plan, {.cell_size = 0.2}), read(plan, {.resolution = 0.2}));
  EXPECT_EQ(walls_of(read(plan, {.cell_size = 0.4, .resolution = 0.2})), "##");
  EXPECT_TRUE(refuses(plan, "input: this is a PGM image, which has no scale; give --resolution"));
  EXPECT_TRUE(refuses(plan, "outside the limits", {.resolution = 0}));
  EXPECT_TRUE(refuses(plan, "--level is for", {.level = "a", .resolution = 1}));
  EXPECT_TRUE(refuses("..\n..", "--resolution is for pictures", {.resolution = 1}));
}

TEST_F(Pictures, TakeTheScaleFromAScenario) {
  write("plan", empty_hall);
  EXPECT_EQ(read("sidestep: 1\nmap: {file: plan, resolution: 0.5}").frame, Frame{.cell_size = 0.5});
  EXPECT_EQ(read("sidestep: 1\nmap: {file: plan}\nframe: {cell_size: 0.5}").grid.width(), 4);
  EXPECT_EQ(read("sidestep: 1\nmap: {file: plan, resolution: 0.25}\nframe: {cell_size: 0.5}").grid.width(), 2);
}

TEST_F(Pictures, ShadedAreasAreInDoubt) {
  EXPECT_TRUE(refuses("P2 3 1 255  0 150 255", " --unknown wall", {.resolution = 1}));
  EXPECT_EQ(walls_of(read("P2 3 1 255  0 150 255", {.unknown = Unknown::wall, .resolution = 1})), "##.");
  EXPECT_EQ(walls_of(read("P2 3 1 255  0 150 255", {.unknown = Unknown::floor, .resolution = 1})), "#..");
  EXPECT_EQ(warnings(), "");
}

TEST_F(Masks, KeepoutMakesWallsOfWhatIsOccupiedAndIgnoresWhatIsUnknown) {
  constexpr std::string_view image = "P2 4 2 255  0 128 255 255  255 255 255 255";
  EXPECT_EQ(kept_out(mask(image)), "#.../....");
  EXPECT_EQ(warnings(), "");
  EXPECT_THROW(kept_out(write("plain", image)), InDoubt);
  EXPECT_EQ(kept_out(write("plain", edited(image, "128", "250"))), "#.../....");
  EXPECT_EQ(kept_out(mask(image, "mode: scale")), "#.../....");
  EXPECT_TRUE(warned("values below 100 (1 pixel)"));
}

TEST_F(Masks, LieWhereTheirOwnOriginAndResolutionSay) {
  EXPECT_EQ(kept_out(mask("P2 1 2 1  1 0", "origin: [2, 0, 0]")), "..../..#.");
  EXPECT_EQ(kept_out(mask("P2 1 1 1  0", "origin: [-0.5, 1, 0]\nresolution: 2")), "##../....");
  EXPECT_EQ(kept_out(mask("P2 3 1 1  1 1 0", "origin: [0.8, 0.9, 0]\nresolution: 0.1")), "..../.#..");
  EXPECT_THROW(kept_out(mask("P2 1 1 1  0", "origin: [1e12, 0, 0]\nresolution: 1e-6")), InDoubt);
  EXPECT_EQ(kept_out(mask("P2 1 1 1  1")), "..../....");
  EXPECT_TRUE(warned("marks none of the map's floor"));
}

TEST_F(Masks, SpeedLimitsAreCosts) {
  const auto limits = mask("P2 4 2 100  100 75 50 10  100 100 0 100", "mode: scale");
  EXPECT_EQ(costs(limits), "1 4/3 2 10 1 1 1 1");
  EXPECT_TRUE(warned("is no limit (1 floor cell)"));
  EXPECT_EQ(costs(limits, 2), "4/3 10");
  EXPECT_EQ(costs(write("plain", "P2 4 2 4  4 3 2 1  4 4 4 4")), "1 4/3 2 4 1 1 1 1");
  EXPECT_EQ(costs(mask("P2 4 1 255  0 80 100 101", "mode: raw")), "1 1 1 1 1 5 1 1");
  EXPECT_THROW(costs(mask("P2 1 1 2  1")), InDoubt);
  EXPECT_THROW(costs(mask("P2 1 1 2  1", "mode: scale\nmultipler: 1")), InDoubt);
  EXPECT_EQ(costs(mask("P2 2 1 1  0 1", "mode: scale\nbase: 40\nmultiplier: 0.1")), "1 1 1 1 2 1 1 1");
}

TEST_F(Masks, ManyLimitsAreRoundedToTheSlowSide) {
  EXPECT_EQ(costs(mask("P2 4 1 255  3 11 17 21", "mode: raw")), "1 1 1 1 26/25 113/100 121/100 127/100");
}

TEST_F(Masks, AreNamedInAScenarioOrRefusedWithTheCause) {
  write("plan", empty_hall);
  write("zones/closed", "P2 4 2 1  0 1 1 1  1 1 1 1");
  write("zones/slow", "P2 4 2 2  1 1 2 2  2 2 2 2");
  const Scenario scenario =
      read("sidestep: 1\nmap: {file: plan, resolution: 1, keepout: zones/closed, speed_mask: zones/slow}");
  EXPECT_EQ(walls_of(scenario), "#.../....");
  EXPECT_EQ(cells_on(scenario, scenario.terrain.at(0).cells), ".#../....");
  EXPECT_TRUE(
      fails_with("the mask is 1 by 1 pixels, but the map is 4 by 2", [&] { kept_out(write("m", "P2 1 1 1 0")); }));
  const auto turned = mask("P2 1 1 1 0", "origin: [0, 0, 1]");
  EXPECT_TRUE(refuses(empty_hall, "the mask's yaw is 1", {.resolution = 1, .keepout = turned, .accept = {"yaw"}}));
  EXPECT_TRUE(fails_with("a mask is a picture, or", [&] { kept_out(write("m", "sidestep: 1")); }));
  EXPECT_TRUE(refuses("..\n..", "--keepout is for ROS maps", {.keepout = "m"}));
}

}  // namespace
}  // namespace sidestep
