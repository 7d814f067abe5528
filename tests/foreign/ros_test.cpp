#include <cmath>

#include "foreign/importing.hpp"

namespace sidestep {
namespace {

constexpr std::string_view ros_yaml = R"(image: scans/floor 1
resolution: 0.05
origin: [-2.0, 3.5, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
)";

class Ros : public Importing {
 protected:
  std::string walls_from(std::string_view image, std::string_view yaml = ros_yaml, const LoadOptions& options = {}) {
    write("scans/floor 1", image);
    return walls_of(read(yaml, options));
  }
};

TEST_F(Ros, TheImagesTopRowIsRowZeroAndTheFrameIsSet) {
  EXPECT_EQ(walls_from("P2 3 2 255  0 254 254  254 254 205"), "#../..#");
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(read(ros_yaml).frame, (Frame{.origin_x = -2, .origin_y = 3.5, .cell_size = 0.05}));
  EXPECT_EQ(walls_from(as_utf16("P2 2 1 255\n0 254\n"), as_windows_saves(ros_yaml)), "#.");
}

TEST_F(Ros, MetresCountFromTheBottomLeft) {
  write("scans/floor 1", "P2 3 2 255  254 254 254  254 254 254");
  write("floor", ros_yaml);
  const Scenario scenario = read("sidestep: 1\nmap: {file: floor}\nagents: [{start: {metres: [-1.88, 3.51]}}]");
  EXPECT_EQ(scenario.agents.at(0).start, (Cell{2, 1}));
}

TEST_F(Ros, UnknownCellsFollowTheOption) {
  EXPECT_EQ(walls_from("P2 3 1 255 0 205 254", ros_yaml, {.unknown = Unknown::floor}), "#..");
}

TEST_F(Ros, UnscannedSpaceStaysUnknownWhateverTheThreshold) {
  const std::string yaml = edited(ros_yaml, "0.196", "0.25");
  EXPECT_EQ(walls_from("P2 3 1 255 204 205 206", yaml), ".#.");
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(walls_from("P2 3 1 255 204 205 206", yaml + "mode: scale"), ".#.");
  EXPECT_EQ(walls_from("P2 3 1 255 204 205 206", yaml, {.unknown = Unknown::floor}), "...");
}

TEST_F(Ros, AYawIsInDoubtUntilAReadingIsAccepted) {
  write("scans/floor 1", "P2 1 1 1 1");
  const std::string yaml = edited(ros_yaml, "0.0]", "1.0]");
  EXPECT_TRUE(refuses(yaml, "--accept no-yaw"));
  EXPECT_EQ(read(yaml, {.guess = true}).frame->yaw, 0);
  EXPECT_EQ(read(yaml, {.accept = {"no-yaw"}}).frame->yaw, 0);
  EXPECT_EQ(read(yaml, {.accept = {"yaw"}}).frame->yaw, 1);
  EXPECT_EQ(read(edited(yaml, "1.0]", "-nan]")).frame->yaw, 0);
}

TEST_F(Ros, AMisspeltKeyOrANegatedRawMapIsInDoubt) {
  write("scans/floor 1", "P2 1 1 1 1");
  EXPECT_THROW(read(edited(ros_yaml, "negate: 0", "negaet: 1")), InDoubt);
  EXPECT_THROW(read(edited(ros_yaml, "negate: 0", "negate: 1\nmode: raw")), InDoubt);
  read(edited(ros_yaml, "negate: 0", "author: me"));
  EXPECT_TRUE(warned("'author' is ignored"));
}

TEST_F(Ros, ACellWhoseCentreIsOffTheImageIsWall) {
  EXPECT_EQ(walls_from("P2 4 3 1  1 1 1 1  1 1 1 1  1 1 1 1", ros_yaml, {.cell_size = 0.15}), ".#");
}

TEST_F(Ros, ThresholdsIncludeTheirOwnValues) {
  const std::string yaml = edited(edited(ros_yaml, "0.196", "0.2"), "0.65", "0.8");
  EXPECT_EQ(walls_from("P2 2 1 255 204 203", yaml), ".#");
  EXPECT_EQ(walls_from("P2 2 1 255 52 51", yaml, {.unknown = Unknown::floor}), ".#");
}

TEST_F(Ros, HonoursNegateAndTheModes) {
  EXPECT_EQ(walls_from("P2 2 1 255 0 254", edited(ros_yaml, "negate: 0", "negate: true")), ".#");
  EXPECT_EQ(walls_from("P2 4 1 255 0 90 92 254", edited(ros_yaml, "negate: 0", "mode: Scale")), "##..");
  EXPECT_TRUE(warned("values from 1 to 98 (1 pixel)"));
  EXPECT_EQ(walls_from("P2 5 1 255 0 98 99 100 255", edited(ros_yaml, "negate: 0", "mode: raw")), "..###");
}

TEST_F(Ros, AColourWhoseMeanAndLumaDisagreeIsInDoubt) {
  EXPECT_EQ(walls_from("P3 4 1 255  0 0 0  255 255 0  255 255 255  255 140 255", ros_yaml, {.guess = true}), "##.#");
  EXPECT_TRUE(refuses(ros_yaml, "which colours are walls (2 pixels)"));
  EXPECT_EQ(walls_from("P3 3 1 255  254 254 254  90 0 0  250 255 240"), ".#.");
  EXPECT_EQ(warnings(), "");
}

TEST_F(Ros, TheRobotsRadiusIsKeptInCellsAndWallsStayThin) {
  EXPECT_EQ(walls_from("P2 5 2 1  0 1 1 1 1  1 1 1 1 1", ros_yaml, {.robot_radius = 0.15}), "#..../.....");
  EXPECT_EQ(read(ros_yaml, {.robot_radius = 0.15}).robot_radius, 3);
  EXPECT_EQ(read(ros_yaml).robot_radius, 0);
  EXPECT_TRUE(read(ros_yaml).pixels.empty());
  const Scenario coarse = read(ros_yaml, {.robot_radius = 0.15, .cell_size = 0.1});
  EXPECT_EQ(coarse.robot_radius, 1.5);
  EXPECT_EQ(coarse.pixels, (std::vector<Pixels>{{{0, 0, 3, 1}, 2, Grid::from_rows({"#....", "....."})}}));
}

TEST_F(Ros, LargerCellsAreLaidFromTheOrigin) {
  EXPECT_EQ(walls_from("P2 5 3 1  1 1 1 1 1  1 1 0 1 1  1 1 1 1 1", ros_yaml, {.cell_size = 0.1}), ".../.#.");
  EXPECT_EQ(walls_of(read(ros_yaml, {.cell_size = 0.125})), "##/##");
  EXPECT_EQ(walls_of(read(ros_yaml, {.cell_size = 0.15})), "#.");
  EXPECT_EQ(read(ros_yaml, {.cell_size = 0.15}).frame->cell_size, 0.15);
}

TEST_F(Ros, RefusesWhatMakesNoSense) {
  EXPECT_TRUE(refuses(ros_yaml, "cannot open the file"));
  write("scans/floor 1", "P2 1 1 1 1");
  for (const double size : {-1.0, 1e300, std::nan("")}) {
    EXPECT_TRUE(refuses(ros_yaml, "--robot-radius is", {.robot_radius = size}));
    EXPECT_TRUE(refuses(ros_yaml, "--cell-size is", {.cell_size = size}));
  }
  EXPECT_TRUE(refuses(edited(ros_yaml, "0.05", "0"), "input:2:"));
  EXPECT_TRUE(refuses(edited(ros_yaml, "0.65", "65"), "from 0 to 1"));
  EXPECT_TRUE(refuses(edited(ros_yaml, "0.196", "0.9"), "above occupied_thresh"));
  EXPECT_TRUE(refuses("P5 1 1 255\n\xFE", "give the YAML file"));
}

}  // namespace
}  // namespace sidestep
