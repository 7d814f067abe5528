// Whether a robot or a large agent fits where it must go, and the words for when it does not.
#pragma once

#include <string>

#include "core/questions/search.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// Whether there may be floor on which it does not fit.
[[nodiscard]] inline bool has_bulk(const Agent& agent) { return agent.radius || agent.size != Size{}; }

/// `ground` is the one that the agent moves on.
[[nodiscard]] inline bool fits_at_start(const Agent& agent, const Ground& ground) {
  return has(ground.floor(), ground.layout().place_of(agent.start));
}

/// A sentence, if the agent does not fit at its start or, with `has_errands`, at a stop or its goal, or is too wide
/// for every way between them; else empty. It names a cell size that would do, if coarse cells are to blame.
/// A limit does not throw, but may leave it empty.
[[nodiscard]] std::string why_body_fails(const World& world, const Agent& agent, bool has_errands,
                                         const Search& within);

}  // namespace sidestep
