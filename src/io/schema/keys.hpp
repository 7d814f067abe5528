// The keys of every record, described once. Scenario and result files, levels' properties and Python all walk these
// tables, and choose how to read or write a key by its type. bindings/generate.py makes Python's classes and the
// scenario's TypeScript types from the text of this file and of the structs. A `///` on a table documents those.
#pragma once

#include <array>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "io/text/text.hpp"
#include "sidestep/dispatch.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::formats {

/// What a file does with a key. One that is `optional` is not written while it has its default.
enum class Presence { optional, always_written, required };

template <typename Owner, typename Value>
struct Key {
  const char* name;
  Value Owner::*member;
  Presence presence;

  [[nodiscard]] const Value& get(const Owner& owner) const { return owner.*member; }
  template <typename Change>
  void edit(Owner& owner, Change change) const {
    change(owner.*member);
  }
};

template <typename Owner, typename Value>
Key(const char*, Value Owner::*, Presence) -> Key<Owner, Value>;

/// A stop of `via`, which an Agent or a Job holds in two lists.
struct Stop {
  Cells at{};
  Tick dwell = 0;

  friend bool operator==(const Stop&, const Stop&) = default;
};

struct ViaKey {
  const char* name = "via";
  Presence presence = Presence::optional;

  template <typename Owner>
  [[nodiscard]] static std::vector<Stop> get(const Owner& owner) {
    std::vector<Stop> stops;
    for (std::size_t i = 0; i < owner.via.size(); ++i) {
      stops.push_back({owner.via[i], i < owner.dwell.size() ? owner.dwell[i] : 0});
    }
    return stops;
  }

  /// Leaves no zeros at the end of `dwell`.
  template <typename Owner, typename Change>
  static void edit(Owner& owner, Change change) {
    std::vector<Stop> stops = get(owner);
    change(stops);
    owner.via.clear();
    owner.dwell.clear();
    for (Stop& stop : stops) {
      if (stop.dwell != 0) {
        owner.dwell.resize(owner.via.size());
        owner.dwell.push_back(stop.dwell);
      }
      owner.via.push_back(std::move(stop.at));
    }
  }
};

/// A tuple of the record's keys, in the order in which they are written.
template <typename T>
inline constexpr auto keys = nullptr;

/// Also the name of its class in Python.
template <typename T>
inline constexpr const char* record_name = nullptr;

template <typename T>
concept Record = !std::is_null_pointer_v<decltype(keys<T>)>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RECORD(type, ...)                                 \
  template <>                                             \
  inline constexpr const char* record_name<type> = #type; \
  template <>                                             \
  inline constexpr auto keys<type> = [] {                 \
    using Self = type;                                    \
    return std::tuple{__VA_ARGS__};                       \
  }()
#define KEY(name) Key(#name, &Self::name, Presence::optional)
#define ALWAYS(name) Key(#name, &Self::name, Presence::always_written)
#define REQUIRED(name) Key(#name, &Self::name, Presence::required)
// For a word that C++ reserves, whose member ends in an underscore.
#define RESERVED(name) Key(#name, &Self::name##_, Presence::optional)
// NOLINTEND(bugprone-macro-parentheses)

/// Someone to plan for. One with a `radius` above 0, or on a ROS map, is a robot. Unless they are given, a robot's
/// `at_goal` is "stay", `parked` is true and `diagonal_cost` is 1.5.
RECORD(Agent, KEY(name), REQUIRED(start), KEY(start_tick), KEY(goal), ViaKey{}, KEY(collect), KEY(at_goal), KEY(speed),
       KEY(wait), KEY(moves), KEY(corners), KEY(diagonal_cost), KEY(turn_cost), KEY(heading), KEY(margin),
       KEY(clearance), KEY(parked), KEY(radius), KEY(size), KEY(energy), KEY(max_energy), KEY(drain), KEY(state));
RECORD(AgentState, KEY(rested_on), KEY(unlocked), KEY(on), KEY(items), KEY(debt), KEY(turn_debt), KEY(dwelt),
       KEY(sliding), KEY(armed), KEY(unhurt));
RECORD(Job, KEY(name), ViaKey{}, KEY(release), KEY(agent));
/// A stop of `via`, on which the agent rests for `dwell` further ticks.
RECORD(Stop, REQUIRED(at), KEY(dwell));
/// Who moves first in a tick, and whether an agent may swap cells with a mover.
RECORD(Rules, ALWAYS(order), ALWAYS(swaps));

RECORD(Spread, KEY(name), REQUIRED(sources), KEY(start), KEY(speed), KEY(moves), KEY(through_walls), KEY(blocked_by),
       KEY(range), KEY(lasts), KEY(until), RESERVED(while), KEY(unless), KEY(since), KEY(reached));
RECORD(Reached, REQUIRED(tick), REQUIRED(cells));
RECORD(Mover, KEY(name), REQUIRED(route), ALWAYS(ending), KEY(speed), KEY(start), KEY(phase), KEY(jumps), KEY(moves),
       KEY(radius), KEY(size), KEY(sight), KEY(until), RESERVED(while), KEY(unless), KEY(path));
/// A cell of a route, on which the mover spends `pause` further steps.
RECORD(Waypoint, REQUIRED(at), KEY(pause));
RECORD(Sight, REQUIRED(range), ALWAYS(angle), KEY(facing), KEY(sweep));
RECORD(Sweep, REQUIRED(from), REQUIRED(to), REQUIRED(ticks), KEY(pause));
RECORD(Timed, KEY(name), REQUIRED(cells), REQUIRED(during), KEY(every), KEY(until), RESERVED(while), KEY(unless));
RECORD(Onset, KEY(name), KEY(ticks), KEY(clears), KEY(until), RESERVED(while), KEY(unless));

RECORD(Terrain, REQUIRED(cells), KEY(cost), KEY(enter), KEY(leave), KEY(drain), KEY(refill), KEY(slide), KEY(sight));
RECORD(Directions, KEY(right), KEY(down), KEY(left), KEY(up));
RECORD(Link, REQUIRED(from), REQUIRED(to), KEY(cost), KEY(both_ways), KEY(sealed));
RECORD(Gate, KEY(name), REQUIRED(cells), KEY(key), KEY(needs), KEY(spends), KEY(shut), KEY(every), KEY(opaque),
       RESERVED(while), KEY(unless));
RECORD(Item, REQUIRED(name), REQUIRED(cells));
RECORD(Lever, REQUIRED(name), REQUIRED(cells), KEY(once));

RECORD(Answer, KEY(name), KEY(verdict), KEY(tick), KEY(steps), KEY(arrival), KEY(closest), KEY(limit),
       KEY(searched_through), KEY(blocking), KEY(minimal), KEY(omitted), KEY(reason), KEY(events), KEY(earliest),
       KEY(state), KEY(holds), KEY(energy), KEY(no_return), KEY(through));
RECORD(JobRecord, ALWAYS(name), ALWAYS(agent), ALWAYS(released), ALWAYS(finished));
RECORD(Closest, REQUIRED(cell), REQUIRED(tick), ALWAYS(steps));
RECORD(Explanation, ALWAYS(blocking), ALWAYS(minimal), ALWAYS(survives_through), KEY(cut_off), KEY(short_of));
RECORD(CutOff, REQUIRED(kind), ALWAYS(index), KEY(one_way));
RECORD(FleetCosts, ALWAYS(sum_of_costs), ALWAYS(sum_of_costs_bound), ALWAYS(makespan), ALWAYS(makespan_bound),
       ALWAYS(retries));
/// Where a call's time went.
RECORD(Seconds, ALWAYS(load), ALWAYS(prepare), ALWAYS(search));
/// The first thing wrong with a plan.
RECORD(Fault, ALWAYS(agent), ALWAYS(tick), ALWAYS(cell), ALWAYS(rule), ALWAYS(hazard), ALWAYS(message));

// Files spell these in ways of their own, or not at all.
/// A rectangle of cells, by its top left cell and its size.
RECORD(Rect, REQUIRED(x), REQUIRED(y), REQUIRED(width), REQUIRED(height));
RECORD(Floor, REQUIRED(name), REQUIRED(area));
RECORD(Result, KEY(question), KEY(verdict), KEY(tick), KEY(agents), KEY(cell), KEY(cells), KEY(why), KEY(costs),
       KEY(limit), KEY(searched_through), KEY(seconds), KEY(partial), KEY(warnings), KEY(waits_for), KEY(culprits),
       KEY(set_aside), KEY(reason), KEY(finished), KEY(jobs), KEY(stalled));
RECORD(Action, KEY(step), KEY(cell), KEY(heading), KEY(job), KEY(finishes));
RECORD(DispatchSummary, ALWAYS(ticks), ALWAYS(finished), ALWAYS(jobs_per_hour), KEY(mean_wait), KEY(usual_wait),
       KEY(longest_wait), KEY(idle_robots));
/// What `on_progress` receives.
RECORD(Progress, KEY(tick), KEY(agents_done), KEY(agents), KEY(sum_of_costs), KEY(sum_of_costs_bound), KEY(finished));
RECORD(Options, KEY(max_ticks), KEY(max_seconds), KEY(max_memory), KEY(threads), KEY(plans), KEY(closest), KEY(agent),
       KEY(retries), KEY(order), KEY(improve), KEY(improve_seconds), KEY(any), KEY(ticks), KEY(partial),
       KEY(rounds_per_tick), KEY(seconds_per_tick));
RECORD(LoadOptions, KEY(scen), KEY(agents), KEY(paths), KEY(walls), KEY(level), KEY(roles), KEY(unknown),
       KEY(robot_radius), KEY(cell_size), KEY(solid), KEY(resolution), KEY(keepout), KEY(speed_mask), KEY(guess),
       KEY(accept), KEY(options), KEY(for_closest), KEY(for_travel));

#undef RESERVED
#undef REQUIRED
#undef ALWAYS
#undef KEY
#undef RECORD

template <Record T>
inline constexpr auto key_names =
    std::apply([](auto... key) { return std::array{std::string_view{key.name}...}; }, keys<T>);

/// Calls `change(name, value, presence)` for each key, with a value that it may change.
template <Record T, typename Change>
void edit_keys(T& record, Change change) {
  const auto edit = [&](auto key) { key.edit(record, [&](auto& value) { change(key.name, value, key.presence); }); };
  std::apply([&](auto... key) { (edit(key), ...); }, keys<T>);
}

/// Calls `visit(name, value)` for each key.
template <Record T, typename Visit>
void visit_keys(const T& record, Visit visit) {
  std::apply([&](auto... key) { (visit(key.name, key.get(record)), ...); }, keys<T>);
}

/// The same for the keys that a file needs.
template <Record T, typename Visit>
void visit_written_keys(const T& record, Visit visit) {
  static const T usual{};
  const auto visit_key = [&](auto key) {
    const auto& value = key.get(record);
    if (key.presence != Presence::optional || value != key.get(usual)) {
      visit(key.name, value);
    }
  };
  std::apply([&](auto... key) { (visit_key(key), ...); }, keys<T>);
}

/// Whether the key's value is a distance, which may be given in metres.
[[nodiscard]] inline bool is_distance_key(std::string_view key) { return key == "radius" || key == "clearance"; }

/// The values of a hazard's `type`, in the order of Hazard's alternatives.
inline constexpr auto hazard_types = word_list("spread", "mover", "timed", "onset");
static_assert(hazard_types.size() == std::variant_size_v<Hazard>);

/// A hazard of each type, with its defaults.
[[nodiscard]] inline const auto& blank_hazards() {
  static const auto hazards = []<std::size_t... Type>(std::index_sequence<Type...>) {
    return std::array{Hazard{std::in_place_index<Type>}...};
  }(std::make_index_sequence<hazard_types.size()>{});
  return hazards;
}

/// The names of the directions in the set.
[[nodiscard]] inline std::vector<std::string_view> words_of(Directions directions) {
  std::vector<std::string_view> words;
  visit_written_keys(directions, [&](const char* name, bool /*is_set*/) { words.emplace_back(name); });
  return words;
}

/// Adds the direction at that position of `key_names<Directions>`.
inline void add_direction(Directions& directions, std::size_t position) {
  edit_keys(directions, [&](const char* name, bool& is_set, Presence /*presence*/) {
    is_set = is_set || name == key_names<Directions>.at(position);
  });
}

}  // namespace sidestep::formats
