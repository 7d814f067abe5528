// The floods back from goals, kept for the goals that are asked for again.
#pragma once

#include <memory>
#include <unordered_map>

#include "core/model/shortcuts.hpp"
#include "core/motion/motion.hpp"

namespace sidestep {

class GoalFloods {
 public:
  explicit GoalFloods(InstructionSet set) : set_(set), latest_{.flood = std::make_unique<Flood>(set)} {}

  /// The flood from the motion's goal, which may have run for any number of steps. It is banded if the ground allows.
  /// Valid until the next call. It alone is charged for, since a limit must not depend on what has been kept.
  Flood& from_goal(const Motion& motion, Shortcuts& shortcuts, Meter& meter);
  void release();

 private:
  struct Entry {
    TileSet goal{};
    Gait gait{};
    /// Null for a goal that has been seen only once.
    std::unique_ptr<Flood> flood{};
  };

  /// Where a new flood from the goal belongs, or where there is one already.
  Entry& entry_for(const FloodArea& area, const TileSet& goal, const Options& options);
  void forget();

  InstructionSet set_;
  std::weak_ptr<const Ground> ground_;
  /// Goals that come once share this, so that they stay in the processor's cache.
  Entry latest_;
  Flood* in_use_ = nullptr;
  /// By the goal's hash.
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::size_t bytes_ = 0;
  std::size_t misses_ = 0;
};

}  // namespace sidestep
