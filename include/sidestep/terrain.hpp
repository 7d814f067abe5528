// What a map has besides walls: terrain, links, gates, items, levers and floors. docs/worlds.md and docs/dungeons.md
// give their meaning.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/grid.hpp"
#include "sidestep/hazard.hpp"
#include "sidestep/time.hpp"

namespace sidestep {

/// The effort that a step or a turn takes, held as a fraction in lowest terms. A step on plain floor costs 1.
class Cost {
 public:
  constexpr Cost() = default;

  /// Throws InputError unless it is at least 0 and within the limits.
  Cost(std::int64_t numerator, std::int64_t denominator = 1);  // NOLINT(*-explicit-*): `.cost = 3` reads well

  /// A binary fraction is rarely the cost that was meant: write Cost{7, 5} or Cost::parse("1.4").
  Cost(double) = delete;
  Cost(int whole) : Cost(std::int64_t{whole}) {}  // NOLINT(*-explicit-*)

  /// Reads "3", "1.4" or "7/5" exactly. Throws InputError.
  [[nodiscard]] static Cost parse(std::string_view text);

  [[nodiscard]] static constexpr Cost zero() {
    Cost cost;
    cost.numerator_ = 0;
    return cost;
  }

  [[nodiscard]] constexpr std::int64_t numerator() const { return numerator_; }
  [[nodiscard]] constexpr std::int64_t denominator() const { return denominator_; }

  /// "3" or "7/5".
  [[nodiscard]] std::string to_string() const;

  friend constexpr bool operator==(Cost, Cost) = default;

 private:
  std::int64_t numerator_ = 1;
  std::int64_t denominator_ = 1;
};

/// Some directions of travel, such as `Directions{.right = true}`. Right is +x and down is +y.
struct Directions {
  bool right = false;
  bool down = false;
  bool left = false;
  bool up = false;

  [[nodiscard]] static constexpr Directions all() { return {true, true, true, true}; }

  friend constexpr bool operator==(Directions, Directions) = default;
};

/// The step that a cell forces: a belt's direction or, with `ahead`, that of the step before, as on ice.
enum class Slide { none, right, down, left, up, ahead };

/// `clear` walls hide nothing, as a window or a pond. Floor with `cover` is never seen, as a bush.
enum class Visibility { clear, cover };

/// Ground that is slow, one-way, slippery or harmful. Where entries overlap, the later one wins in each setting that it
/// has.
struct Terrain {
  Cells cells{};
  /// Of a step into one of the cells.
  std::optional<Cost> cost{};
  std::optional<Directions> enter{};
  std::optional<Directions> leave{};
  /// The energy that a step into one of the cells uses.
  std::optional<std::int64_t> drain{};
  /// Resting on one of the cells raises an agent's energy to this.
  std::optional<std::int64_t> refill{};
  std::optional<Slide> slide{};
  std::optional<Visibility> sight{};

  friend bool operator==(const Terrain&, const Terrain&) = default;
};

/// Stairs, a lift or a portal: one more step, between two floor cells that do not touch.
struct Link {
  Cell from{};
  Cell to{};
  /// If unset, that of the cell that the step enters.
  std::optional<Cost> cost{};
  bool both_ways = true;
  /// Spreads do not take it.
  bool sealed = false;

  friend bool operator==(const Link&, const Link&) = default;
};

/// A door. While it is shut its cells are deadly, except to an agent that can open it.
struct Gate {
  /// If empty, gate0, gate1, … by its position.
  std::string name{};
  Cells cells{};
  Cells key{};
  std::vector<Interval> shut{Interval{}};
  std::optional<Tick> every{};
  /// It stops spreads and sight, whether open or shut.
  bool opaque = true;
  /// It is open to an agent that holds at least so many of each item.
  std::map<std::string, std::int64_t> needs{};
  /// It is locked. Stepping onto it uses up one item of this name, and opens it for good.
  std::string spends{};
  /// If set, the gate exists for an agent only while this lever is on.
  std::string while_{};
  /// If set, the gate exists for an agent only while this lever is off.
  std::string unless{};

  friend bool operator==(const Gate&, const Gate&) = default;
};

/// Things of one kind, such as small keys. One lies on each cell, and an agent takes it by resting there.
struct Item {
  std::string name{};
  Cells cells{};

  friend bool operator==(const Item&, const Item&) = default;
};

/// It is off at first. An agent throws it by coming to rest on one of its cells.
struct Lever {
  std::string name{};
  Cells cells{};
  /// Once it is on, it stays on.
  bool once = false;

  friend bool operator==(const Lever&, const Lever&) = default;
};

/// The part of the map that is one storey of a building.
struct Floor {
  std::string name{};
  Rect area{};

  friend bool operator==(const Floor&, const Floor&) = default;
};

}  // namespace sidestep
