// Random scenarios that mix every rule and stay within the brute force's reach.
#pragma once

#include "reference/choices.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::reference {

enum class Shape {
  /// A few cells a side.
  small,
  /// A small room that lies across the corner of four tiles, in a map of walls.
  straddling,
  /// One or both sides just under, on or just over a multiple of the tile's side.
  boundary,
  /// Three to eight tiles long, and thin.
  corridor,
  /// Many robots, each on a walk of its own.
  crowd,
  /// Doors, pauses and starts that take hundreds to thousands of ticks, among guards of short periods.
  slow,
  /// A small room whose cycles have a joint period of many thousands, too long for the engine to wait for.
  coprime,
  /// 60 to 200 cells a side, where the engine takes its shortcuts of its own accord.
  large,
  /// For `fleet` alone: two to four agents on three to nine cells.
  tiny,
  /// Thin passages through many tiles, often along their borders. Few cells, so there can be many keys and stops.
  dungeon,
  /// A few small rooms, joined by doorways.
  rooms,
};

/// Which rules a scenario draws on.
enum class Mix {
  /// Walls, hazards and stops in order.
  plain,
  /// Also floors, terrain, links, gates, keys, turning, dwelling and stops in any order.
  worlds,
  /// Either of those, with margins and clearances.
  margins,
  /// Passages that are each watched by cycles of unrelated periods, so that a verdict needs a proof for each.
  coprime,
  /// Robots with bodies, on a map of pixels that has no shape. `random_robots` makes these.
  robots,
  /// Items, locks, levers, energy, slides, sizes and sweeps, among any of the rules of `margins`.
  state,
  /// Any of those but `coprime`, with danger that passes, agents' states and edits. `random_trial` makes these.
  played,
};

/// Favours the shapes that are quick to answer.
[[nodiscard]] Shape random_shape(Choices& choices);

/// Valid for the question; every agent, hazard and gate is named. For `slack`, the agents mostly wait and danger mostly
/// grows. `Mix::coprime` has a map of its own, and takes from `Shape::coprime` only its far longer periods.
[[nodiscard]] Scenario random_scenario(Choices& choices, Question question, Shape shape, Mix mix = Mix::plain);

}  // namespace sidestep::reference
