// A random scenario in the making, and what its parts may still cost the brute force.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "reference/random_map.hpp"

namespace sidestep::reference {

class Draft {
 public:
  Draft(Choices& source, Question asked, Shape kind, RandomMap floor_plan);

  /// Whether the joint period can take in one more cycle; if so, it does.
  bool fits(Tick period);
  /// Whether an agent's states can be so many times more; if so, they are.
  bool affords(double factor);

  void allow_states(double count) { most_states_ = std::max(most_states_, count); }

  /// Calls `add`, and makes the agents suit any slides. If `winnable`, it takes back what was added while that keeps
  /// the first agent from arriving, and gives up after a few tries.
  void attempt(bool winnable, const std::function<void()>& add);

  /// Names and adds the hazard, if its cycle fits.
  void add(Hazard hazard);

  /// A time on the scale of a walk across the map, or in a slow scenario often far more.
  Tick duration();
  Tick delay(int percent) { return choices.chance(percent) ? duration() : 0; }
  Speed speed();
  Cells area() { return choices.chance(50) ? Cells(map.barrier()) : map.some_cells(); }
  /// A cell on the straight line from the first agent's start to its goal.
  Cell on_the_way();

  Choices& choices;
  Question question;
  Shape shape;
  RandomMap map;
  Scenario scenario;

 private:
  Tick period_ = 1;
  double states_;
  double most_states_;
};

// Each part draws on what came before it.
/// Terrain, links, gates, and the agents' costs and stops. Returns keys for `add_switches`.
[[nodiscard]] std::vector<Cells> add_world(Draft& draft);
/// `mild` hazards mostly delay the first agent, and leave other rules to decide whether it arrives.
void add_hazards(Draft& draft, bool mild);
void add_switches(Draft& draft, const std::vector<Cells>& keys);

/// Items, levers, their gates, energy, slides and the agents' sizes.
void add_state(Draft& draft, bool winnable);
/// Ties hazards and gates to levers, and gives movers sizes, wrapping routes and sweeps.
void vary_hazards(Draft& draft);

[[nodiscard]] Timed random_timed(Draft& draft);

/// For `Shape::tiny`.
[[nodiscard]] Scenario tiny_fleet(Choices& choices, Mix mix);

/// Agents and hazards for `Mix::coprime`.
[[nodiscard]] Draft watched_passages(Choices& choices, Question question, Shape shape);

}  // namespace sidestep::reference
