// A Motion gives its steps a cell at a time and a tile at a time, and the two must agree.
#include "core/motion/motion.hpp"

#include "core/support.hpp"
#include "core/world/world_access.hpp"

namespace sidestep::trials {
namespace {

/// The cells of a tile that a step in `direction` enters from the plane `cells`.
Tile advanced(const Motion& motion, const std::vector<Tile>& cells, TileIndex tile, Direction direction) {
  Tile entered{};
  for_each_direction<8>([&]<Direction each>() {
    if (each == direction) {
      entered = motion.steps_into(tile).advance<each>(
          [&](Direction side) -> const Tile& { return cells[motion.layout().neighbour(tile, side)]; });
    }
  });
  return entered;
}

/// Moves a random half of the floor in both ways.
void expect_same_steps(const Motion& motion, Choices& choices) {
  const Layout& layout = motion.layout();
  std::vector<Tile> cells(layout.size());
  std::vector<std::vector<Tile>> entered(8, cells);
  layout.for_each_tile([&](TileIndex tile, Cell) {
    motion.ground().floor()[tile].for_each([&](Spot spot) {
      if (choices.chance(50)) {
        return;
      }
      const Place from = tile * no_spot + spot;
      cells[tile].set(spot);
      motion.for_each_successor(from, [&](const Successor& next) {
        if (next.link == nullptr) {
          EXPECT_TRUE(motion.may_step(from, next.direction));
          set(entered[next.direction].data(), next.to);
        }
      });
    });
  });
  layout.for_each_tile([&](TileIndex tile, Cell) {
    for (Direction direction = 0; direction < 8; ++direction) {
      EXPECT_TRUE(advanced(motion, cells, tile, direction) == entered[direction][tile]) << "direction " << +direction;
    }
  });
}

TEST(Motion, AdvancesATileAsItStepsFromEachCell) {
  const Options options;
  int with_one_way = 0;
  int with_bodies = 0;
  for (int seed = 0; seed < scaled(600); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Choices choices(seed);
    const Recipe recipe{Question::solve, choices.pick({Shape::straddling, Shape::boundary, Shape::dungeon}),
                        seed % 5 == 0 ? Mix::robots : Mix::worlds};
    const Scenario scenario = random_trial(choices, recipe).scenario;
    const World world = World::of(scenario);
    Agent agent{.start = scenario.agents[0].start, .moves = choices.pick({4, 8, 8})};
    agent.corners = static_cast<Corners>(choices.between(0, 2));
    agent.radius = scenario.agents[0].radius ? scenario.agents[0].radius : scenario.robot_radius;
    Budget budget(options);
    Meter meter(budget);
    const auto dangers = WorldAccess::dangers_for(world, agent, budget);
    expect_same_steps(Motion(*dangers, agent, Aim::roam, meter), choices);
    with_one_way += dangers->ground().has_one_way() ? 1 : 0;
    with_bodies += agent.radius ? 1 : 0;
  }
  EXPECT_GT(with_one_way, scaled(50));
  EXPECT_GT(with_bodies, scaled(50));
}

}  // namespace
}  // namespace sidestep::trials
