#include "show/scene/scene_source.hpp"

#include <algorithm>

namespace sidestep::render {

report::Plan SceneSource::plan(std::size_t agent) const {
  static const Answer unanswered;
  return report::plan_of(scenario.agents[agent], answers[agent] == nullptr ? unanswered : *answers[agent],
                         result.question);
}

const World& SceneSource::world() { return prepared ? *prepared : prepared.emplace(World::of(scenario, limits())); }

Options SceneSource::limits() const {
  Options rest = options.limits;
  rest.max_seconds = std::max(rest.max_seconds - clock.elapsed_seconds(), 0.0);
  rest.agent.clear();
  rest.plans = true;
  return rest;
}

std::uint64_t SceneSource::work(double shares) const {
  constexpr double on_any_map = 5e6;
  constexpr double for_each_cell = 30;
  return static_cast<std::uint64_t>(shares *
                                    (on_any_map + for_each_cell * scenario.grid.width() * scenario.grid.height()));
}

}  // namespace sidestep::render
