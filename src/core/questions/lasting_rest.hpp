// The best of some cells on which an agent can rest without shortening its life.
#pragma once

#include "core/questions/search.hpp"

namespace sidestep {

struct RankedCell {
  std::int64_t distance = 0;
  Cell cell;
};

/// Of the rests after which the agent can last through `most`, which is as long as it can at all, the one with the
/// least distance, then the earliest, then the first of `cells`. Those must be in order of distance.
[[nodiscard]] std::optional<Closest> first_lasting_rest(const Search& search, const Motion& motion,
                                                        std::span<const RankedCell> cells, Tick most);

}  // namespace sidestep
