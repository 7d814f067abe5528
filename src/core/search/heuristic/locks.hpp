// The cells that are deadly for ever, with or without a key. Other dangers are left out, so whatever is out of reach
// here is out of reach in truth.
#pragma once

#include <optional>
#include <vector>

#include "core/motion/motion.hpp"

namespace sidestep {

class Locks {
 public:
  /// Counts what is deadly from the tick `from` on. All must outlive it.
  Locks(const Motion& motion, Tick from, Meter& meter);

  /// The cells that only this key, or it and others, can open.
  [[nodiscard]] const TileSet& locked_by(std::size_t key) const { return locked_[key]; }
  /// By tile, the floor that is open with these keys. Valid until the next call.
  [[nodiscard]] const Tile* open_for(const IndexSet& keys);

  /// At least every set of keys that an agent can come to hold, wherever it appears: the smaller sets first.
  [[nodiscard]] std::vector<IndexSet> key_sets(Flood& flood);

  /// Keys that open a way from the cell to the goal, in an order in which they can be fetched, and none to spare.
  /// Nothing if no keys do.
  [[nodiscard]] std::optional<std::vector<Key>> keys_to_goal(Cell from, Flood& flood);

 private:
  /// Floods all that is open with the keys, from their cells and from `sources`.
  void flood_holding(const IndexSet& keys, TileSet sources, Flood& flood);
  /// The keys that come within reach, round by round, until the goal does; it passes over those that are `spared`.
  [[nodiscard]] std::optional<std::vector<std::vector<Key>>> rounds_to_goal(Cell from, const IndexSet& spared,
                                                                            Flood& flood);

  const Motion* motion_;
  Meter* meter_;
  Reservation memory_;
  /// By key.
  std::vector<TileSet> locked_;
  /// Empty if all the floor is open.
  std::vector<Tile> open_;
};

}  // namespace sidestep
