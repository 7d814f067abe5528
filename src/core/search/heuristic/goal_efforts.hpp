// The least effort from each cell of a small map to the goal, hazards aside.
#pragma once

#include <memory>
#include <vector>

#include "core/model/shortcuts.hpp"
#include "core/motion/motion.hpp"

namespace sidestep {

/// By cost and by whether a step is diagonal.
using StepEfforts = std::vector<std::array<std::int64_t, 2>>;
/// A search keeps each cell's cost in a byte.
inline constexpr std::size_t most_costs = 256;

inline void write_step_efforts(const Motion& motion, StepEfforts& efforts) {
  efforts.clear();
  for (CostId cost = 0; cost < motion.ground().costs().count(); ++cost) {
    efforts.push_back(
        {static_cast<std::int64_t>(motion.step_cost(cost, 0)), static_cast<std::int64_t>(motion.step_cost(cost, 1))});
  }
}

/// Dijkstra's search back from the goal, which runs only as far as it is asked. It is kept while the ground, the goal
/// and the steps stay the same, so a crowd that chases one player pays for it once.
/// Its buckets are no wider than the cheapest step, so they need no sorting (Dinitz, 1978).
class GoalEfforts {
 public:
  static constexpr std::int64_t no_way = INT64_MAX;

  /// A small map without one-way cells or links, modest costs, and an agent that turns for free.
  [[nodiscard]] static bool suits(const Motion& motion);

  /// Whether it is likely to be quicker for so many agents than a search for each.
  [[nodiscard]] static bool pays_for(std::size_t agents, const Layout& layout) {
    return agents >= 8 && agents * agents >= 4 * layout.real_tiles();
  }

  /// What it charges and spends does not depend on what has been kept.
  void start(const Motion& motion, Shortcuts& shortcuts, Meter& meter);
  void release() { charge_.release(); }

  [[nodiscard]] std::int64_t from(Place place) {
    if (efforts_[place] >= settled_below_) [[unlikely]] {
      settle(place);
    }
    return efforts_[place];
  }

  /// A bit for each direction in which a cheapest way leaves a place. Requires that its effort has been asked for.
  [[nodiscard]] unsigned best_steps(Place from) const;

  /// An effort in units of half a plain step to one, rounded up.
  [[nodiscard]] std::uint32_t in_units(std::int64_t effort) const {
    return static_cast<std::uint32_t>((effort + (std::int64_t{1} << shift_) - 1) >> shift_);
  }

 private:
  /// What it has been made for.
  struct Subject {
    TileSet goal;
    Gait gait;
    StepEfforts step_efforts;

    friend bool operator==(const Subject&, const Subject&) = default;
  };

  /// By spot: a bit for each direction in which a step enters the cell, and its cost.
  struct TileSteps {
    std::array<std::uint8_t, no_spot> entering;
    std::array<std::uint8_t, no_spot> costs;
    bool is_read = false;
  };

  void restart(const Layout& layout);
  void read(TileIndex tile);
  void settle(Place place);
  void empty_bucket(std::vector<Place>& bucket);

  const Motion* motion_ = nullptr;
  std::weak_ptr<const Ground> ground_;
  Subject subject_;
  /// Scratch.
  Subject asked_;
  Layout layout_;
  /// By spot and direction, from a place to the one that such a step has left.
  std::vector<std::array<std::int32_t, 8>> offsets_;
  std::vector<TileSteps> tiles_;
  /// By place.
  std::vector<std::int64_t> efforts_;
  /// A ring, of a power of two. A bucket has the places whose efforts agree but for their last `shift_` bits.
  std::vector<std::vector<Place>> buckets_;
  unsigned shift_ = 0;
  std::size_t waiting_ = 0;
  std::int64_t settled_below_ = 0;
  ScratchCharge charge_;
};

}  // namespace sidestep
