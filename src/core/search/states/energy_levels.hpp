// The steps to the goal for an agent that can afford only a few of the cells that drain it: one flood for each number
// of them, which starts from the goal and from the draining cells beside the flood before.
#pragma once

#include "core/motion/motion.hpp"
#include "core/search/states/step_table.hpp"

namespace sidestep {

class EnergyLevels {
 public:
  /// Only terrain drains it, and a flood for each level takes little memory.
  [[nodiscard]] static bool suits(const Motion& motion);

  /// `direct` has the steps if nothing drained, and is needed only where there are refills. It leaves `flood` free.
  EnergyLevels(const Motion& motion, const StepTable* direct, Flood& flood, Meter& meter);

  /// At most the steps that are left, or `no_steps`.
  [[nodiscard]] std::uint32_t steps_to_go(Place place, std::int64_t energy) const {
    // A table counts the cell's own drain, which the agent has paid.
    const std::int64_t level = energy / least_drain_ + (has(free_.data(), place) ? 0 : 1);
    return level < std::ssize(levels_) ? levels_[static_cast<std::size_t>(level)].at(place) : 0;
  }

 private:
  /// Cells that join a flood in one of its steps.
  struct Seed {
    std::uint32_t steps = 0;
    Patch cells;
  };

  /// Returns the seeds of the next level, unless it is the last.
  std::vector<Seed> add_level(std::span<const Seed> seeds, bool is_last, Flood& flood);

  const Motion* motion_;
  Meter* meter_;
  Reservation memory_;
  Arena<StepPage> pages_;
  std::int64_t least_drain_;
  /// The floor that does not drain, or counts as if it did not.
  std::vector<Tile> free_;
  std::vector<StepTable> levels_;
};

}  // namespace sidestep
