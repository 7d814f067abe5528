// Levels with so many keys that no search could hold a layer for each set of them.
#include "core/support.hpp"

namespace sidestep::trials {
namespace {

constexpr int closets = 22;
constexpr int hall_depth = 14;
const Options within_few_layers{.max_memory = std::size_t{64} << 20U};

Cell door_of(int closet) { return {2 * closet, hall_depth}; }
Cell back_of(int closet) { return {2 * closet, hall_depth + 1}; }
Cell key_of(int closet) { return {(closet * 17 + 5) % (2 * closets), closet * 5 % hall_depth}; }
Tick steps_between(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// The keys lie about an open hall, and the goal is in the last closet.
Scenario hall_with_closets() {
  Scenario hall{.grid = Grid(2 * closets, hall_depth + 2), .agents = {{.goal = back_of(closets - 1)}}};
  for (int closet = 0; closet < closets; ++closet) {
    hall.grid.set_wall({2 * closet + 1, hall_depth});
    hall.grid.set_wall({2 * closet + 1, hall_depth + 1});
    hall.gates.push_back({.cells = door_of(closet), .key = key_of(closet)});
  }
  return hall;
}

TEST(ManyKeys, EachClosetIsReachedByWayOfItsOwnKey) {
  const TickMap map = checked(hall_with_closets(), Question::arrival, within_few_layers).cells.value();
  for (int closet = 0; closet < closets; ++closet) {
    const Tick at_door = steps_between({}, key_of(closet)) + steps_between(key_of(closet), door_of(closet));
    EXPECT_EQ((Ticks{map.at(door_of(closet)), map.at(back_of(closet))}), (Ticks{at_door, at_door + 1}));
  }
}

TEST(ManyKeys, OnlyTheHallAndTheGoalHaveADeadline) {
  const TickMap map = checked(hall_with_closets(), Question::deadline, within_few_layers).cells.value();
  EXPECT_EQ(map.at({7, 7}), forever);
  for (int closet = 0; closet < closets; ++closet) {
    EXPECT_EQ(map.at(door_of(closet)), no_tick);
    EXPECT_EQ(map.at(back_of(closet)), closet == closets - 1 ? forever : no_tick);
  }
}

TEST(ManyKeys, AnyClosetIsARefugeFromAFlood) {
  Scenario hall = hall_with_closets();
  hall.hazards.emplace_back(Spread{.sources = Cell{}, .start = 200, .speed = Speed{1, 8}});
  EXPECT_EQ(checked(hall, Question::survive, within_few_layers).tick, forever);
}

TEST(ManyKeys, OneKeyThatIsGoneTooSoonDecidesIt) {
  Scenario hall = hall_with_closets();
  const Cell key = key_of(closets - 1);
  constexpr Tick gone = 500;
  hall.hazards.emplace_back(Timed{.cells = key, .during = {{gone}}});
  EXPECT_EQ(checked(hall, Question::latest, within_few_layers).tick, gone - 1 - steps_between({}, key));
}

}  // namespace
}  // namespace sidestep::trials
