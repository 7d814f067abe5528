// Proves a goal or a stop out of reach cell by cell, by as much of the arrival map as that takes. It succeeds where
// many cycles, too many to keep together, each bar one of the ways.
#pragma once

#include <optional>

#include "core/questions/tick_table.hpp"

namespace sidestep {

class ReachProof {
 public:
  /// Both must outlive it. It leaves the search's workspace alone.
  ReachProof(const Search& search, const Motion& motion) : search_(&search), motion_(&motion) {}

  /// Goes on for one more round, with so much work for each sweep. Returns whether it has the proof.
  [[nodiscard]] bool go_on(std::uint64_t work);

 private:
  [[nodiscard]] bool is_proved() const;

  const Search* search_;
  const Motion* motion_;
  std::optional<TickTable> arrivals_;
};

}  // namespace sidestep
