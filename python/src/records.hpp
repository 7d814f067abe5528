// Pairs each C++ struct with the dataclass of the same members, so that one table serves both directions.
#pragma once

#include <array>
#include <string_view>
#include <tuple>
#include <utility>

#include "sidestep/formats.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::python {

/// The name of a class in sidestep._records, then pairs of an attribute and a member.
template <typename T>
inline constexpr auto record = nullptr;

template <typename T>
concept Record = !std::is_null_pointer_v<std::remove_const_t<decltype(record<T>)>>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SIDESTEP_RECORD(type, ...)          \
  template <>                               \
  inline constexpr auto record<type> = [] { \
    using Self = type;                      \
    return std::tuple{#type, __VA_ARGS__};  \
  }()
#define MEMBER(name) std::pair(#name, &Self::name)
// NOLINTEND(bugprone-macro-parentheses)

SIDESTEP_RECORD(Rect, MEMBER(x), MEMBER(y), MEMBER(width), MEMBER(height));
SIDESTEP_RECORD(Agent, MEMBER(name), MEMBER(start), MEMBER(start_tick), MEMBER(goal), MEMBER(via), MEMBER(at_goal),
                MEMBER(speed), MEMBER(wait), MEMBER(moves), MEMBER(corners));
SIDESTEP_RECORD(Rules, MEMBER(order), MEMBER(swaps));

SIDESTEP_RECORD(Spread, MEMBER(name), MEMBER(sources), MEMBER(start), MEMBER(speed), MEMBER(moves),
                MEMBER(through_walls), MEMBER(blocked_by));
SIDESTEP_RECORD(Waypoint, MEMBER(at), MEMBER(pause));
SIDESTEP_RECORD(Sight, MEMBER(range), MEMBER(angle), MEMBER(facing));
SIDESTEP_RECORD(Mover, MEMBER(name), MEMBER(route), MEMBER(ending), MEMBER(speed), MEMBER(start), MEMBER(phase),
                MEMBER(jumps), MEMBER(moves), MEMBER(radius), MEMBER(sight));
SIDESTEP_RECORD(Timed, MEMBER(name), MEMBER(cells), MEMBER(during), MEMBER(every));

SIDESTEP_RECORD(Closest, MEMBER(cell), MEMBER(tick), MEMBER(steps));
SIDESTEP_RECORD(Answer, MEMBER(name), MEMBER(verdict), MEMBER(tick), MEMBER(steps), MEMBER(arrival), MEMBER(closest),
                MEMBER(limit), MEMBER(searched_through));
SIDESTEP_RECORD(Explanation, MEMBER(blocking), MEMBER(minimal), MEMBER(survives_through));
SIDESTEP_RECORD(FleetCosts, MEMBER(sum_of_costs), MEMBER(sum_of_costs_bound), MEMBER(makespan), MEMBER(makespan_bound),
                MEMBER(retries));
SIDESTEP_RECORD(Seconds, MEMBER(load), MEMBER(prepare), MEMBER(search));
SIDESTEP_RECORD(Result, MEMBER(question), MEMBER(verdict), MEMBER(tick), MEMBER(agents), MEMBER(cell), MEMBER(cells),
                MEMBER(why), MEMBER(costs), MEMBER(limit), MEMBER(searched_through), MEMBER(seconds));
SIDESTEP_RECORD(Fault, MEMBER(agent), MEMBER(tick), MEMBER(cell), MEMBER(rule), MEMBER(hazard), MEMBER(message));
SIDESTEP_RECORD(Progress, MEMBER(tick), MEMBER(agents_done), MEMBER(agents));

// These two arrive as keyword arguments.
SIDESTEP_RECORD(Options, MEMBER(max_ticks), MEMBER(max_seconds), MEMBER(max_memory), MEMBER(threads), MEMBER(plans),
                MEMBER(closest), MEMBER(agent), MEMBER(retries));
SIDESTEP_RECORD(LoadOptions, MEMBER(scen), MEMBER(agents), MEMBER(paths), MEMBER(walls), MEMBER(level), MEMBER(roles),
                MEMBER(unknown), MEMBER(robot_radius), MEMBER(cell_size));

#undef MEMBER
#undef SIDESTEP_RECORD

template <Record T>
inline constexpr const char* class_name = std::get<0>(record<T>);

/// Calls `visit(attribute, member)` for each member of `value`.
template <typename T, typename Visit>
void for_each_member(T& value, Visit visit) {
  std::apply([&](const char* /*name*/, auto... members) { (visit(members.first, value.*members.second), ...); },
             record<std::remove_const_t<T>>);
}

}  // namespace sidestep::python
