// Decides questions whose cycles have a joint period too long to wait for, by bounding the answer from both sides.
#pragma once

#include <functional>
#include <span>

#include "core/questions/search.hpp"

namespace sidestep {

/// The world that an attempt runs in: the true one, one with more danger, or one with less.
enum class Side { exact, harder, easier };

/// What an attempt has added to what is known.
enum class Settled { nothing, part, all };

/// A question, as the relaxations need to know it.
struct OpenQuestion {
  std::span<const Motion* const> motions;
  /// Ticks that matter to it, such as an agent's start.
  std::span<const Tick> landmarks{};
  /// For a map: the cells of a tile that are best settled next.
  std::function<Tile(TileIndex)> cells{};
};

[[nodiscard]] inline bool has_cycles(std::span<const Motion* const> motions) {
  return std::ranges::any_of(motions, [](const Motion* motion) { return motion->dangers().longest_period() > 0; });
}

/// Sets the search to one world after another and calls `attempt`, with ever more work, until one gains all.
/// An attempt may be stopped anywhere by AllowanceSpent; an exact one that is not must gain all.
void settle_by_relaxations(Search& search, const OpenQuestion& question, const std::function<Settled(Side)>& attempt);

/// The true result of `attempt`, which runs the search as it finds it. `merit` says how good a result is for the
/// agents, from `long_ago`, which is that of `worst`, to `forever`.
template <class Attempt, class Merit>
auto decide(Search& search, const OpenQuestion& question, Attempt attempt, Merit merit, decltype(attempt()) worst) {
  if (!has_cycles(question.motions)) {
    return attempt();
  }
  auto known = std::move(worst);
  settle_by_relaxations(search, question, [&](Side side) {
    auto result = attempt();
    const Tick value = merit(result);
    if (side == Side::easier) {
      return merit(known) == value ? Settled::all : Settled::nothing;
    }
    if (side == Side::exact || value > merit(known)) {
      known = std::move(result);
    }
    return side == Side::exact || value == forever ? Settled::all : Settled::nothing;
  });
  return known;
}

[[nodiscard]] inline Tick earlier_is_better(const Answer& answer) { return answer.tick ? -*answer.tick : long_ago; }
[[nodiscard]] inline Tick later_is_better(const Answer& answer) { return answer.tick.value_or(long_ago); }

}  // namespace sidestep
