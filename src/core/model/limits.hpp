// The bounds on a scenario. They keep all arithmetic on ticks within 64 bits; docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sidestep/time.hpp"

namespace sidestep::limits {

inline constexpr int side = 32'768;
inline constexpr std::int64_t cells = std::int64_t{16'384} * 16'384;
inline constexpr std::size_t hazards = 1'000'000;
inline constexpr std::size_t agents = 1'000'000;
inline constexpr std::size_t jobs = 10'000'000;
inline constexpr std::size_t stops = 1'000;
/// The different sets of cells that are a gate's `key` or a hazard's `until`, the gates that spend, and the different
/// combinations of `needs`, `while` and `unless`.
inline constexpr std::size_t keys = 10'000;
inline constexpr std::size_t terrain = 1'000'000;
inline constexpr std::size_t links = 1'000'000;
inline constexpr std::size_t gates = 1'000'000;
/// Kinds of item, and levers.
inline constexpr std::size_t items = 10'000;
inline constexpr std::size_t levers = 10'000;
/// The cells of all items together.
inline constexpr std::int64_t item_cells = 100'000;
/// The cells of all gates that spend together.
inline constexpr std::int64_t spending_cells = 1'000'000;
/// Any `energy`, `drain` or `refill`, and any count in `needs`.
inline constexpr std::int64_t energy = 1'000'000'000;
/// A side of an agent or a mover.
inline constexpr int size = 64;
inline constexpr std::int64_t cost = 1'000'000'000;
inline constexpr std::int64_t diagonal_cost = 1'000;
/// The denominator of a cost in lowest terms, and the least that all of a map's costs have in common.
inline constexpr std::int64_t cost_denominator = 1'000'000'000;
/// That common denominator, times that of an agent's `diagonal_cost` or `turn_cost`, times its speed rounded up.
inline constexpr double effort_parts = 1e19;
/// Any tick, margin, dwell, pause, phase or period in a scenario.
inline constexpr Tick tick = 1'000'000'000'000'000;
/// The steps of one mover's lap, pauses included, and the ticks that the lap takes.
inline constexpr Tick lap = 100 * tick;
/// The steps of one mover's route, pauses aside.
inline constexpr std::int64_t route_cells = 10'000'000;
/// Steps a tick.
inline constexpr std::int64_t speed = 100'000;
/// The denominator of a speed in lowest terms.
inline constexpr std::int64_t speed_ticks = 1'000'000'000;
/// A mover's radius, the range of its sight and an agent's clearance, in cells.
inline constexpr double reach = 1'024;

/// No search goes past it, which leaves room for sums of ticks in 64 bits.
inline constexpr Tick last_tick = Tick{1} << 61U;

}  // namespace sidestep::limits
