// What works a level's gates and hazards: keys and switches, items and levers.
#pragma once

#include <map>

#include "io/level/steps.hpp"

namespace sidestep::foreign {

/// As the members of a Gate. A hazard has `key` as its `until`, and no items.
struct Lock {
  Cells key{};
  std::map<std::string, std::int64_t> needs{};
  std::string spends{};
  std::string while_{};
  std::string unless{};

  [[nodiscard]] bool takes_items() const { return !needs.empty() || !spends.empty(); }
  [[nodiscard]] bool empty() const { return key.empty() && !takes_items() && while_.empty() && unless.empty(); }
};

/// Adds the items and levers to a scenario that has all its walls, and gives the lock of each object that has one.
[[nodiscard]] std::map<std::size_t, Lock> take_locks(std::span<LevelObject> objects,
                                                     const CellsOfObject& cells_of_object, Ties& ties,
                                                     Scenario& scenario, LevelContext& level);

}  // namespace sidestep::foreign
