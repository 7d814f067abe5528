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
};

/// Favours the shapes that are quick to answer.
[[nodiscard]] Shape random_shape(Choices& choices);

/// Valid for the question; every agent and hazard is named. For `slack`, the agents mostly wait and danger mostly
/// grows.
[[nodiscard]] Scenario random_scenario(Choices& choices, Question question, Shape shape);

}  // namespace sidestep::reference
