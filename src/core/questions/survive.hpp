// How long an agent can last, and where it must run.
#pragma once

#include "core/questions/search.hpp"

namespace sidestep {

[[nodiscard]] Answer survive(Search& search, const Dangers& dangers, const Agent& agent);

/// For a motion that roams. It has a plan only if its tick is not `forever`, and that plan may wander at its end.
[[nodiscard]] Answer last_tick_alive(Search& search, const Motion& motion);

/// The same tick, or `long_ago`, in a search of its own that heeds no `max_ticks`.
[[nodiscard]] Tick lasts_through(const Search& within, const Motion& motion);

/// The same for the motion's agent as its plan leaves it at `tick`.
[[nodiscard]] Tick lasts_after(const Search& within, const Motion& motion, std::span<const Step> steps, Tick tick);

/// A plan through `tick` from whose end the motion's agent can last for ever. It keeps to `restricted`, which is the
/// same motion with more dangers, and in which the agent must be able to last for ever.
[[nodiscard]] std::vector<Step> lasting_plan(const Search& within, const Motion& motion, Motion restricted, Tick tick);

/// Whether it need never leave its start.
[[nodiscard]] bool is_safe_standing(const Motion& motion, Meter& meter);

/// A hazard that is deadly on the whole map from a tick on.
[[nodiscard]] Timed end_of_world(const Ground& ground, Tick tick);

}  // namespace sidestep
