// A scenario's keys and switches. Gates and hazards that give the same cells share one.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sidestep/scenario.hpp"

namespace sidestep::report {

struct Key {
  Cells cells{};
  /// The names of what it opens, and of what it switches off.
  std::vector<std::string> gates{};
  std::vector<std::string> hazards{};

  /// "key to east door", or "switch for laser".
  [[nodiscard]] std::string name() const;
};

/// The gates' keys come first. Requires named gates and hazards.
[[nodiscard]] std::vector<Key> keys_of(const Scenario& scenario);

/// The position of the key that has these cells, or -1.
[[nodiscard]] int find_key(std::span<const Key> keys, const Cells& cells);

}  // namespace sidestep::report
