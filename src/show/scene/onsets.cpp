// When hazards act: the table of spreading dangers, and the ticks worth showing when there is no plan to follow.
#include <algorithm>
#include <map>

#include "core/model/gaze.hpp"
#include "core/model/validate.hpp"
#include "planner/watch.hpp"
#include "show/scene/markup.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

constexpr double shares_for_onsets = 10;
/// Each trigger of a spread needs a layer of its own.
constexpr std::size_t most_full_layers = 4;

struct Moments {
  std::size_t most_visits;
  std::vector<Interval> all{};

  void add(std::span<const Interval> intervals, std::optional<Tick> every) {
    for (const Interval interval : intervals) {
      const Tick over = interval.last == forever ? interval.first : interval.last + 1;
      for (const Tick tick : {interval.first, over, interval.first + every.value_or(0)}) {
        all.push_back({tick, tick});
      }
    }
  }

  void operator()(const Mover& mover) {
    const Route route{mover};
    constexpr Tick longest_turn = 2'000;
    const Tick turn = turning_period(mover);
    all.push_back({mover.start, mover.start + (turn == 1 ? 0 : std::min(turn, longest_turn))});
    std::optional<WideTick> step = route.next_visit_after(mover.phase);
    for (std::size_t i = std::min(route.visits().size(), most_visits); step && i > 0; --i) {
      if (const Tick tick = tick_of_step(mover, *step); tick != forever) {
        all.push_back({tick, tick});
      }
      step = route.next_visit_after(*step);
    }
  }

  void operator()(const Timed& timed) { add(timed.during, timed.every); }
  // The onset layers have these.
  void operator()(const Spread& /*spread*/) {}
  void operator()(const Onset& /*onset*/) {}
};

/// Among the hazards that share a trigger, the first to make each sample deadly.
struct Earliest {
  std::vector<Tick> ticks;
  std::vector<int> owners;

  void merge(const std::vector<Tick>& samples, int figure) {
    ticks.resize(samples.size(), forever);
    owners.resize(samples.size(), absent);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (samples[i] < ticks[i]) {
        ticks[i] = samples[i];
        owners[i] = figure;
      }
    }
  }
};

}  // namespace

void add_onsets(SceneSource& source, Scene& scene) {
  const Grid& grid = source.scenario.grid;
  const std::uint64_t cost = 1000 + std::uint64_t{3} * cell_count(area_of(grid));
  std::uint64_t affordable = source.work(shares_for_onsets) / cost;
  std::map<int, Earliest> layers;
  // False if there is no work or room left for it.
  const auto add = [&](const Hazard& hazard, int figure) {
    const int trigger = source.number(trigger_of(hazard, source.keys));
    const bool is_full = layers.size() * scene.raster.size() >= most_full_layers * source.capacity.samples;
    if (affordable == 0 || (is_full && !layers.contains(trigger))) {
      return false;
    }
    --affordable;
    return within_limits([&] {
      const auto* const onset = std::get_if<Onset>(&hazard);
      const std::vector<Tick> samples =
          onset != nullptr
              ? scene.raster.sample(onset->ticks, grid)
              : scene.raster.sample(onset_ticks(source.world(), std::get<Spread>(hazard), source.limits()), grid);
      layers[trigger].merge(samples, figure);
    });
  };
  auto figure = static_cast<int>(source.scenario.agents.size());
  Tick left_out = 0;
  for (const Hazard& hazard : source.scenario.hazards) {
    const bool stays_deadly = std::holds_alternative<Spread>(hazard) || std::holds_alternative<Onset>(hazard);
    left_out += stays_deadly && !add(hazard, figure) ? 1 : 0;
    ++figure;
  }
  for (auto& [trigger, layer] : layers) {
    scene.onsets.push_back({trigger, Table::of(layer.ticks, forever), std::move(layer.owners)});
  }
  if (left_out > 0) {
    scene.notes.push_back("Spreading hazards left out at a limit: " + grouped(left_out) + ".");
  }
}

std::vector<Interval> hazard_moments(const SceneSource& source, const Scene& scene) {
  const std::vector<Hazard>& hazards = source.scenario.hazards;
  Moments moments{source.capacity.entries / std::max<std::size_t>(hazards.size(), 1)};
  for (const Hazard& hazard : hazards) {
    std::visit(moments, hazard);
  }
  for (const Gate& gate : source.scenario.gates) {
    moments.add(gate.shut, gate.every);
  }
  for (const OnsetLayer& layer : scene.onsets) {
    for (const Tick tick : layer.ticks.values) {
      moments.all.push_back({tick, tick});
    }
  }
  return std::move(moments.all);
}

}  // namespace sidestep::render
