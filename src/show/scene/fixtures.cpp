// What a map has that never moves: terrain, keys and links.
#include <fmt/format.h>

#include <algorithm>

#include "core/model/validate.hpp"
#include "show/scene/scene_source.hpp"
#include "show/scene/within_limits.hpp"
#include "show/words/surfaces.hpp"
#include "show/words/words.hpp"

namespace sidestep::render {
namespace {

constexpr double shares_for_terrain = 20;
constexpr std::size_t most_links = 2'000;

TerrainLayer terrain_layer(const std::vector<report::Surface>& surfaces, std::int64_t denominator) {
  TerrainLayer layer{.denominator = denominator};
  std::vector<Tick> costs;
  for (const report::Surface& surface : surfaces) {
    costs.push_back(surface.cost.numerator() * (denominator / surface.cost.denominator()));
    layer.ways.push_back(surface.is_one_way() ? surface.enter + 16 * surface.leave : absent);
    const Icon if_two_way = surface.cost == Cost{} ? Icon::none : Icon::slow;
    layer.icons.push_back(surface.is_one_way() ? surface.arrows() : static_cast<int>(if_two_way));
  }
  layer.costs = Table::of(costs, denominator);
  const auto count = static_cast<int>(layer.costs.values.size());
  for (const int rank : layer.costs.ranks) {
    layer.slowness.push_back(rank == absent ? absent : 1 + (2 * rank + 1) * slowest / (2 * count));
  }
  return layer;
}

Figure link_end(const Scene& scene, const Link& link, bool far_end, std::size_t number) {
  const Cell here = far_end ? link.to : link.from;
  const Cell other = far_end ? link.from : link.to;
  const bool arrives_only = far_end && !link.both_ways;
  const bool climbs = report::floor_at(scene.floors, here) != report::floor_at(scene.floors, other);
  const Icon icon = climbs ? Icon::stairs : Icon::portal;
  return {.kind = Kind::link,
          .name = fmt::format("{} {}{}{}{}", arrives_only ? "from" : "to", report::cell_name(scene.floors, other),
                              link.both_ways ? "" : ", one way", link.cost ? ", cost " + link.cost->to_string() : "",
                              link.sealed ? ", sealed" : ""),
          .ink = Ink::link,
          .cells = {{here.x, here.y}},
          .icon = arrives_only ? Icon::landing : icon,
          .tag = std::to_string(number),
          .route = {here, other}};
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

void pair_with_key(const SceneSource& source, Figure& figure) {
  figure.ink = ink_in_turn(Ink::key0, figure.key);
  figure.tag = source.keys.size() > inks_in_turn ? std::to_string(figure.key + 1) : "";
}

void add_keys_and_links(const SceneSource& source, Scene& scene) {
  int index = 0;
  for (const report::Key& key : source.keys) {
    pair_with_key(source, scene.figures.emplace_back(Figure{.kind = Kind::key,
                                                            .name = key.name(),
                                                            .cells = floor_shape(key.cells, source.scenario.grid),
                                                            .icon = key.gates.empty() ? Icon::power : Icon::key,
                                                            .key = index++}));
  }
  const std::vector<Link>& links = source.scenario.links;
  for (std::size_t i = 0; i < std::min(links.size(), most_links); ++i) {
    for (const bool far_end : {false, true}) {
      scene.figures.push_back(link_end(scene, links[i], far_end, i + 1));
    }
  }
  if (links.size() > most_links) {
    scene.notes.push_back(fmt::format("Links left out for size: {}.", links.size() - most_links));
  }
}

}  // namespace sidestep::render
