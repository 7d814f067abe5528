// The stages that turn a scenario and its result into a Scene, and what they share.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/model/budget.hpp"
#include "show/scene/holdings.hpp"
#include "show/scene/scene.hpp"
#include "show/words/events.hpp"
#include "sidestep/options.hpp"

namespace sidestep::render {

struct SceneSource {
  /// Valid, with everything named and the agents from `with_body`. After the question `margin`, each agent has the
  /// margin that was found.
  Scenario scenario;
  const Result& result;
  const RenderOptions& options;
  Capacity capacity;
  std::vector<report::Key> keys = report::keys_of(scenario);
  report::TimeUnit unit = report::TimeUnit::of(scenario, options.seconds);
  /// For each agent, its answer or null.
  std::vector<const Answer*> answers{};
  /// Among robots, each agent's poses in ticks, until it comes to rest.
  std::vector<std::vector<Pose>> motions{};
  /// What each agent's plan does, once the agents are in the scene.
  std::vector<std::vector<report::Event>> events{};
  /// Each with its number.
  std::map<Trigger, int> triggers{};
  /// The agent that the picture follows, if there are any.
  std::size_t followed = 0;
  /// The agents of a fleet that fail even without the others.
  std::vector<std::size_t> culprits{};
  /// `why` for agents that cannot arrive, where it was not asked. `answers` then points into these.
  std::map<std::size_t, Result> explained{};
  /// The last tick that is shown whatever the waves do.
  Tick least_end = 0;
  /// Whether the scene ends there. If not, it runs on until the wave dies or settles.
  bool plans_tell_all = false;
  Budget clock{options.limits};
  std::optional<World> prepared{};

  [[nodiscard]] std::optional<Explanation> why(std::size_t agent) const;
  [[nodiscard]] report::Plan plan(std::size_t agent) const;
  /// Whether the result shows that the agent can get stuck.
  [[nodiscard]] bool is_stuck(std::size_t agent) const;
  /// Equal triggers share a number. One that depends on nothing is `absent`.
  [[nodiscard]] int number(Trigger trigger);

  /// Prepares it on first use. Throws LimitReached.
  const World& world();
  /// The caller's limits, less the time that has passed.
  [[nodiscard]] Options limits() const;
  /// The units of work (see Meter) in so many shares. They grow with the map, and never depend on the clock.
  [[nodiscard]] std::uint64_t work(double shares) const;
};

/// Whether `work` ran to its end. A cancellation is passed on.
template <typename Work>
bool within_limits(const Work& work) {
  try {
    work();
    return true;
  } catch (const LimitReached& reached) {
    if (reached.limit() == Limit::cancelled) {
      throw;
    }
    return false;
  }
}

/// Runs `why` for the agents that cannot arrive.
void explain_failures(SceneSource& source, Scene& scene);
/// Runs the searches for waves and heat maps.
void add_layers(SceneSource& source, Scene& scene);

/// Fills `motions`.
void add_motions(SceneSource& source, const Scene& scene);

void add_true_walls(const SceneSource& source, Scene& scene);
void add_terrain(const SceneSource& source, Scene& scene);
void add_onsets(SceneSource& source, Scene& scene);

/// Ticks that show what hazards and gates do: a lap of each, and every advance of a spread. Requires the onsets.
[[nodiscard]] std::vector<Interval> hazard_moments(const SceneSource& source, const Scene& scene);

/// In this order, and after the time axis.
void add_agents(SceneSource& source, Scene& scene);
void add_marks(SceneSource& source, Scene& scene);
void add_holdings(const SceneSource& source, Scene& scene);
void add_tracks(const SceneSource& source, Scene& scene);
/// Moves the fault's callout, and the opening time, to where a robot touches something.
void mark_contact(const SceneSource& source, Scene& scene);
void add_captions(const SceneSource& source, Scene& scene);
void add_jobs(const SceneSource& source, Scene& scene);

/// `agent` may be `absent`.
[[nodiscard]] Caption map_caption(const SceneSource& source, Question kind, const TickMap& map, int agent);

/// Whether it is deadly beyond its own cell.
[[nodiscard]] inline bool has_area(const Mover& mover) {
  return mover.sight || mover.radius >= 1 || mover.size != Size{};
}

/// Appends a cell to a line, dropping the point before it if that is no corner. A jump breaks the line.
void extend_route(std::vector<Place>& route, Cell cell);

}  // namespace sidestep::render
