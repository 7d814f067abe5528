// What an agent holds as its plan goes on, and what on the map that opens, takes away or switches.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "show/scene/raster.hpp"
#include "show/words/events.hpp"

namespace sidestep::render {

/// Something of which an agent has an amount.
struct Asset {
  enum class Kind { energy, key, item, lever, unlocked_gate, emptied_cell };

  Kind kind = Kind::energy;
  /// Of an item, a lever or a gate.
  std::string name{};
  /// A key's place among the keys, or the cell from which an item was taken, counted row after row.
  int index = 0;

  friend auto operator<=>(const Asset&, const Asset&) = default;
};

/// Of what it lacks, an agent has none.
using Holdings = std::map<Asset, std::int64_t>;

/// As `tick` ends, the agent has this amount.
struct Amount {
  Tick tick = 0;
  Asset asset{};
  std::int64_t amount = 1;
};

/// In order, as far as the plan's steps are legal; what its state holds comes at tick -1. `events` are the plan's.
[[nodiscard]] std::vector<Amount> amounts_of(const Scenario& scenario, std::span<const report::Key> keys,
                                             const report::Plan& plan, std::span<const report::Event> events);

/// When a thing on the map is in its other state for an agent: open, switched off, taken or thrown.
struct Trigger {
  /// It is met if the agent has any of these,
  std::vector<Asset> any_of{};
  /// lacks this,
  std::optional<Asset> lacking{};
  /// or has at least all of these.
  Holdings all_of{};
  /// It shows in the tick that meets it. Otherwise it shows from the next, as the rules have it for dangers.
  bool at_once = false;

  [[nodiscard]] bool is_met(const Holdings& holdings) const;
  /// Those on which it depends.
  [[nodiscard]] std::vector<Asset> assets() const;

  friend auto operator<=>(const Trigger&, const Trigger&) = default;
};

[[nodiscard]] Trigger trigger_of(const Hazard& hazard, std::span<const report::Key> keys);
[[nodiscard]] Trigger trigger_of(const Gate& gate, std::span<const report::Key> keys);

}  // namespace sidestep::render
