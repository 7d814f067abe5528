// The answers to "when are these cells deadly?"
#pragma once

#include <functional>

#include "core/tile/tile.hpp"
#include "core/world/window.hpp"

namespace sidestep {

/// A time at which some cells of a tile are deadly.
struct Threat {
  Window during;
  /// Whether it comes again for ever. Then `during` is its first time that ends after the tick asked about.
  bool recurs = false;
  Tile cells{};
};

/// A search for threats finds, for each cell asked about, at least its first and its last.
using ThreatSink = std::function<void(const Threat&)>;

}  // namespace sidestep
