// Puts the terrain and the marks in a scene, and says who is blamed for what.
#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "core/model/validate.hpp"
#include "show/scene/marks.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

constexpr double shares_for_terrain = 20;
constexpr MarkLimits mark_limits{.links = 2'000, .sources = 16, .items = 2'000};

TerrainLayer terrain_layer(const std::vector<report::Surface>& surfaces, std::int64_t denominator) {
  TerrainLayer layer{.denominator = denominator};
  std::vector<Tick> costs;
  std::map<report::Effects, int> effects;
  for (const report::Surface& surface : surfaces) {
    costs.push_back(surface.cost.numerator() * (denominator / surface.cost.denominator()));
    layer.ways.push_back(surface.is_one_way() ? surface.enter + 16 * surface.leave : absent);
    layer.marks.push_back(ground_mark_of(surface));
    if (surface.effects != report::Effects{}) {
      const auto [entry, is_new] = effects.try_emplace(surface.effects, static_cast<int>(effects.size()));
      if (is_new) {
        layer.effect_words.push_back(surface.effects.words());
        layer.effects.resize(surfaces.size(), absent);
      }
      layer.effects[costs.size() - 1] = entry->second;
    }
  }
  layer.costs = Table::of(costs, denominator);
  const auto count = static_cast<int>(layer.costs.values.size());
  for (const int rank : layer.costs.ranks) {
    layer.slowness.push_back(rank == absent ? absent : 1 + (2 * rank + 1) * slowest / (2 * count));
  }
  return layer;
}

void assign_blame(const SceneSource& source, Scene& scene) {
  const auto& fault = source.options.fault;
  // Agents and hazards may share a name.
  std::unordered_map<std::string_view, int> agents;
  std::unordered_map<std::string_view, int> others;
  for (int i = 0; i < std::ssize(scene.figures); ++i) {
    (i < std::ssize(scene.agents) ? agents : others).emplace(scene.figures[i].name, i);
  }
  const auto blame = [&](std::size_t agent, const auto& among, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (const auto found = among.find(name); found != among.end()) {
        scene.agents[agent].blames.push_back(found->second);
        scene.figures[found->second].blamed |= agent == source.followed;
      }
    }
  };
  if (fault) {
    const bool between_agents =
        fault->rule == Rule::collision || (fault->rule == Rule::swap && !others.contains(fault->hazard));
    blame(source.followed, agents, {fault->agent});
    blame(source.followed, between_agents ? agents : others, {fault->hazard});
  }
  if (fault || source.options.checked) {
    return;
  }
  for (const std::size_t agent : source.culprits) {
    blame(agent, agents, source.result.culprits);
    blame(agent, others, source.why(source.followed).value_or(Explanation{}).blocking);
  }
  for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
    if (source.culprits.empty()) {
      blame(agent, others, source.why(agent).value_or(Explanation{}).blocking);
    }
    if (source.answers[agent] != nullptr) {
      blame(agent, others, source.answers[agent]->blocking);
    }
  }
}

}  // namespace

void add_terrain(const SceneSource& source, Scene& scene) {
  const Scenario& scenario = source.scenario;
  const auto add = [&] {
    const Options limits = source.limits();
    Budget budget(limits, source.work(shares_for_terrain));
    Meter meter(budget);
    scene.terrain = terrain_layer(report::surfaces_of(scenario, scene.raster.block, meter),
                                  common_denominator(scenario.terrain, {}));
  };
  if (!scenario.terrain.empty() && !within_limits(add)) {
    scene.notes.emplace_back("The terrain is left out: drawing it reached a limit on work or time.");
  }
}

void add_marks(SceneSource& source, Scene& scene) {
  for_each_mark(source.scenario, source.keys, mark_limits, [&](Mark mark) {
    mark.figure.trigger = source.number(std::move(mark.trigger));
    scene.figures.push_back(std::move(mark.figure));
  });
  std::stable_partition(scene.figures.begin(), scene.figures.end(),
                        [](const Figure& figure) { return figure.kind != Kind::badge; });
  if (const std::size_t links = source.scenario.links.size(); links > mark_limits.links) {
    scene.notes.push_back(fmt::format("Links left out for size: {}.", links - mark_limits.links));
  }
  const auto is_item = [](const Figure& figure) { return figure.word_when_met == taken_word; };
  if (std::cmp_equal(std::ranges::count_if(scene.figures, is_item), mark_limits.items)) {
    scene.notes.push_back(fmt::format("For size, no more than {} items are drawn.", mark_limits.items));
  }
  if (!scene.agents.empty()) {
    assign_blame(source, scene);
  }
}

}  // namespace sidestep::render
