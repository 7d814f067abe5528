#include "core/model/sight.hpp"

#include "core/support.hpp"
#include "reference/movers.hpp"

namespace sidestep::trials {
namespace {

/// The map's rows, joined by spaces, with `*` on each cell seen.
std::string view_of(const Grid& grid, const Sight& sight, Cell eye, double direction) {
  std::string picture;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      picture += grid.is_floor({x, y}) ? '.' : '#';
    }
    picture += ' ';
  }
  std::vector<Cell> seen;
  append_seen_cells(grid, sight, eye, direction, seen);
  for (const Cell cell : seen) {
    picture.at(cell.y * (grid.width() + 1) + cell.x) = '*';
  }
  picture.pop_back();
  return picture;
}

TEST(Sight, AConeIncludesItsEdges) {
  EXPECT_EQ(view_of(Grid(4, 5), {3, 90}, {0, 2}, 0), "..*. .**. **** .**. ..*.");
  EXPECT_EQ(view_of(Grid(3, 3), {9, 0}, {0, 0}, 45), "*.. .*. ..*");
  EXPECT_EQ(view_of(Grid(3, 3), {9, 60}, {1, 1}, -60), ".** .*. ...");
}

TEST(Sight, TheEdgeHoldsForAHeadingBetweenTheAxes) {
  const Cone cone(bearing_of({2, 1}), 90);
  EXPECT_TRUE(cone.contains(1, 3) && cone.contains(3, -1));
  EXPECT_FALSE(cone.contains(333, 1000) || cone.contains(1000, -334));
}

TEST(Sight, PassesOneCornerButNotTwoThatTouch) {
  EXPECT_EQ(view_of(Grid::from_rows({".#.", "...", "..."}), {9}, {0, 0}, 0), "*#. **. ***");
  EXPECT_EQ(view_of(Grid::from_rows({"...#", "..#.", ".#..", "#..."}), {9}, {1, 1}, 0), "***# **#. *#.. #...");
}

TEST(Sight, AnEyeInAWallSeesOutOfIt) { EXPECT_EQ(view_of(Grid::from_rows({"#..#."}), {9}, {0, 0}, 0), "#**#."); }

Grid scattered_walls(Choices& choices) {
  Grid grid(choices.between(1, 24), choices.between(1, 24));
  for (int walls = grid.width() * grid.height() * choices.pick({2, 8, 30}) / 100; walls > 0; --walls) {
    grid.set_wall({choices.between(0, grid.width() - 1), choices.between(0, grid.height() - 1)});
  }
  return grid;
}

TEST(Sight, ShadowsLinesAndTheBruteForceAgreeAndAreSymmetric) {
  for (int seed = 0; seed < scaled(2000); ++seed) {
    Choices choices(seed);
    const Grid grid = scattered_walls(choices);
    const Cell eye{choices.between(0, grid.width() - 1), choices.between(0, grid.height() - 1)};
    const Sight sight{choices.between(0, 60) / 2.0, choices.chance(40) ? 360.0 : choices.between(0, 24) * 15};
    const double direction = choices.between(-100, 100) * 7.5;
    const std::string picture = view_of(grid, sight, eye, direction);
    for (int i = 0; i < grid.width() * grid.height(); ++i) {
      const Cell cell{i % grid.width(), i / grid.width()};
      const bool seen = grid.is_floor(cell) && reference::in_sight(grid, sight, eye, direction, cell);
      const bool mutual = sight.angle == 360 && grid.is_floor(eye) && grid.is_floor(cell);
      ASSERT_TRUE(sees(grid, sight, eye, direction, cell) == seen && (picture[i + cell.y] == '*') == seen &&
                  (!mutual || sees(grid, sight, cell, direction, eye) == seen))
          << "seed " << seed << ", cell " << cell_text(cell);
    }
  }
}

}  // namespace
}  // namespace sidestep::trials
