// What can be told about keys from the cells that are deadly for ever without them. Other dangers are left out, so
// whatever is out of reach here is out of reach in truth.
#pragma once

#include <vector>

#include "core/motion/motion.hpp"

namespace sidestep {

class Locks {
 public:
  /// Counts what is deadly from the tick `from` on. All must outlive it.
  Locks(const Motion& motion, Tick from, Flood& flood, Meter& meter);

  /// The keys that lock anything.
  [[nodiscard]] KeySet keys() const;

  /// Whether the agent can get to each of its stops and its goal if it takes every key on its way but `withheld`.
  [[nodiscard]] bool can_finish_without(KeySet withheld);

  /// At least every set of keys that an agent can come to hold, wherever it appears: the smaller sets first.
  [[nodiscard]] std::vector<KeySet> key_sets();

 private:
  void open_for(KeySet held);
  void flood_from(const TileSet& sources);
  [[nodiscard]] KeySet keys_reached() const;

  const Motion* motion_;
  Flood* flood_;
  Meter* meter_;
  Reservation memory_;
  /// By key.
  std::vector<TileSet> locked_;
  std::vector<Tile> open_;
};

}  // namespace sidestep
