#include <cmath>

#include "foreign/importing.hpp"

namespace sidestep {
namespace {

constexpr std::string_view ros_yaml = R"(image: scans/floor 1
resolution: 0.05
origin: [-2.0, 3.5, 1.0]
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
  EXPECT_EQ(read(ros_yaml).frame, (Frame{.origin_x = -2, .origin_y = 3.5, .yaw = 1, .cell_size = 0.05}));
  EXPECT_EQ(walls_from(as_utf16("P2 2 1 255\n0 254\n"), as_windows_saves(ros_yaml)), "#.");
}

TEST_F(Ros, MetresCountFromTheBottomLeft) {
  write("scans/floor 1", "P2 3 2 255  254 254 254  254 254 254");
  write("floor", edited(ros_yaml, "1.0]", "0]"));
  const Scenario scenario = read("sidestep: 1\nmap: {file: floor}\nagents: [{start: {metres: [-1.88, 3.51]}}]");
  EXPECT_EQ(scenario.agents.at(0).start, (Cell{2, 1}));
}

TEST_F(Ros, UnknownCellsFollowTheOption) {
  EXPECT_EQ(walls_from("P2 3 1 255 0 205 254", ros_yaml, {.unknown = Unknown::floor}), "#..");
  EXPECT_EQ(walls_from("P2 3 1 255 0 205 254", edited(ros_yaml, "0.196", "0.25")), "#..");
  EXPECT_TRUE(warned("input:6: free_thresh 0.25 makes unknown space free (1 pixel"));
}

TEST_F(Ros, ThresholdsIncludeTheirOwnValues) {
  const std::string yaml = edited(edited(ros_yaml, "0.196", "0.2"), "0.65", "0.8");
  EXPECT_EQ(walls_from("P2 2 1 255 204 203", yaml), ".#");
  EXPECT_EQ(walls_from("P2 2 1 255 52 51", yaml, {.unknown = Unknown::floor}), ".#");
}

TEST_F(Ros, HonoursNegateAndTheModes) {
  EXPECT_EQ(walls_from("P2 2 1 255 0 254", edited(ros_yaml, "negate: 0", "negate: true")), ".#");
  EXPECT_EQ(walls_from("P2 3 1 255 0 128 254", edited(ros_yaml, "negate: 0", "mode: Scale")), "#..");
  EXPECT_TRUE(warned("between the thresholds (1 pixel)"));
  EXPECT_EQ(walls_from("P2 4 1 255 0 40 100 255", edited(ros_yaml, "negate: 0", "mode: raw")), "..##");
}

TEST_F(Ros, AColourWhoseLumaGivesOtherWallsIsWarnedOf) {
  EXPECT_EQ(walls_from("P3 4 1 255  0 0 0  255 255 0  255 255 255  255 140 255"), "##..");
  EXPECT_TRUE(warned("input:1: a colour's grey is taken as the mean of its channels"));
  EXPECT_TRUE(warned("other walls (2 pixels)"));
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
