// Which few robots to plan again together.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "fleet/robot.hpp"

namespace sidestep {

class Neighbourhoods {
 public:
  enum class Kind {
    /// A robot that is late, those in the way of its plan alone, and those in theirs.
    in_the_way,
    /// A robot that is late, and those that come by where it is held up.
    held_up,
    /// Those that come by one place at about one time.
    passing,
    at_random,
  };
  static constexpr std::size_t kind_count = 4;

  /// Both must outlive it.
  Neighbourhoods(std::span<const Robot> robots, std::span<const RobotPlan> plans);

  /// Tell it before a plan changes, and after.
  void forget(std::size_t robot);
  void note(std::size_t robot);

  /// At most `size` different robots. Any number of threads may call it at once.
  [[nodiscard]] std::vector<std::uint32_t> choose(Kind kind, std::size_t size, Chance& chance) const;

 private:
  struct Visit {
    Window during;
    std::uint32_t robot = 0;
  };

  [[nodiscard]] static std::uint32_t key_of(Cell cell) {
    return static_cast<std::uint32_t>(cell.y << 16 | (cell.x & 0xFFFF));
  }
  [[nodiscard]] std::uint32_t late_robot(Chance& chance) const;
  void append_visitors(Cell cell, Window during, std::vector<std::uint32_t>& robots) const;
  void append_in_the_way(std::uint32_t robot, Chance& chance, std::vector<std::uint32_t>& robots) const;
  void append_near(Step place, Chance& chance, std::vector<std::uint32_t>& robots) const;
  [[nodiscard]] Step hold_up_of(std::uint32_t robot, Chance& chance) const;

  std::span<const Robot> robots_;
  std::span<const RobotPlan> plans_;
  std::unordered_map<std::uint32_t, std::vector<Visit>> visits_;
};

}  // namespace sidestep
