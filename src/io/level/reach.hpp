// Where a level's agents could get if every door were open and nothing were deadly.
#pragma once

#include <optional>

#include "io/import/common.hpp"

namespace sidestep::foreign {

class LevelReach {
 public:
  /// Both must outlive it.
  LevelReach(const Scenario& level, Loader& loader) : level_(&level), loader_(&loader) {}

  /// Any floor cell counts if the level has no agent, or a scenario may add some. The first call costs O(map).
  [[nodiscard]] bool holds_any(const Cells& cells);

 private:
  [[nodiscard]] Grid flood() const;

  const Scenario* level_;
  Loader* loader_;
  /// The map, with walls on what is reached.
  std::optional<Grid> unreached_;
};

}  // namespace sidestep::foreign
