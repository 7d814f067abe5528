// A tick for each cell.
#pragma once

#include "core/questions/tick_table.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

[[nodiscard]] constexpr bool is_map(Question question) {
  return question == Question::arrival || question == Question::deadline || question == Question::slack ||
         question == Question::danger || question == Question::travel;
}

/// Settles the cells that the walls cut off from `ends`, so that a sweep can end as soon as it has seen the rest.
void leave_open_only_joined(const Search& search, const TileSet& ends, const Motion& motion, FloodArea::Kind kind,
                            TickTable& table);

/// `narrow`, if there is one, is called between the sweeps, and may settle cells that do not matter.
void find_arrivals(Search& search, const Motion& motion, TickTable& table, const std::function<void()>& narrow = {});
void find_deadlines(Search& search, const Dangers& dangers, const Agent& agent, TickTable& table);
void find_travel_times(Search& search, const World& world, const Agent& agent, TickTable& table);

/// For a motion with state rules, whose deadlines are no later than those of `most`.
void find_state_deadlines(const Search& search, const Motion& motion, const TickMap& most, TickTable& table);
/// Travel times on a ground that has slides, and no dangers.
void find_sliding_times(const Search& search, const Dangers& none, Agent agent, TickTable& table);

/// Any kind of map. If a limit stops it, which does not throw, that is returned, and `map` has what is settled, if
/// there was the memory to begin. Throws InputError for a slack map unless danger only grows and the agent may wait.
[[nodiscard]] std::optional<Limit> make_map(Search& search, const World& world, const Agent& agent, Question kind,
                                            std::optional<TickMap>& map);

}  // namespace sidestep
