// A tick for each cell.
#pragma once

#include "core/questions/tick_table.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

[[nodiscard]] constexpr bool is_map(Question question) {
  return question == Question::arrival || question == Question::deadline || question == Question::slack ||
         question == Question::danger || question == Question::travel;
}

/// Whether the agent can rest on every cell that it can enter, so that its arrival map shows them all.
[[nodiscard]] inline bool rests_where_it_steps(const Motion& motion) {
  return motion.has_unit_costs() && !motion.order().hazards_move_last;
}

/// Settles the arrival map or, given `work`, what one round of `rule_out_by_relaxations` can. `narrow`, if there is
/// one, is called before each sweep in a bound, and may settle cells that do not matter.
void find_arrivals(Search& search, const Motion& motion, TickTable& table, const std::function<void()>& narrow = {},
                   std::optional<std::uint64_t> work = {});

/// Any kind of map. If a limit stops it, which does not throw, that is returned, and `map` has what is settled, if
/// there was the memory to begin. Throws InputError for a slack map unless danger only grows and the agent may wait.
[[nodiscard]] std::optional<Limit> make_map(Search& search, const World& world, const Agent& agent, Question kind,
                                            std::optional<TickMap>& map);

}  // namespace sidestep
