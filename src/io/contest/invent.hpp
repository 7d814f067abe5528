// Generated inputs.
#pragma once

#include <optional>

#include "io/contest/problem.hpp"

namespace sidestep::contest {

/// An input that keeps the problem's promises. Its maps are `size` cells a side, or small if no size is given.
/// Throws InputError for a size that the problem does not allow.
[[nodiscard]] Input generate(const Problem& problem, Random& random, std::optional<int> size = {});

/// The input of a stress test's run, counted from 1, with sides up to `size` or 40. The first runs are tiny, since
/// their failures are the easiest to understand; later some are larger, and a few are of full size.
[[nodiscard]] Input generate_for_run(const Problem& problem, Random& random, int run, std::optional<int> size = {});

// What the problems' own inventors share.

/// Floor and walls alone: open, scattered, a maze, rooms or a zigzag.
[[nodiscard]] Puzzle invent_terrain(Random& random, int width, int height, const Alphabet& alphabet);

void wall_in(Puzzle& puzzle, Cell cell, const Alphabet& alphabet);
/// Puts `letter` on a cell that is `floor`, or on a wall if there is none.
Cell place_marker(Puzzle& puzzle, Random& random, char letter, const Alphabet& alphabet);

[[nodiscard]] Puzzle invent_nightmare(Random& random, int width, int height);
[[nodiscard]] Puzzle invent_arcade(Random& random, int width, int height);

}  // namespace sidestep::contest
