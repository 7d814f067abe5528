// When hazards act: the table of spreading dangers, and the ticks worth showing when there is no plan to follow.
#include <algorithm>
#include <map>

#include "core/model/route.hpp"
#include "core/model/validate.hpp"
#include "planner/watch.hpp"
#include "show/scene/markup.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

constexpr double shares_for_onsets = 10;
/// Each switch of a spread needs a layer of its own.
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
    const auto facings = static_cast<Tick>(mover.sight ? mover.sight->facing.size() : 0);
    all.push_back({mover.start, mover.start + facings});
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

/// Merges the hazards that stay deadly. Throws LimitReached for one that there is no room or work left for.
class OnsetMerger {
 public:
  OnsetMerger(SceneSource& source, const Raster& raster)
      : source_(source), raster_(raster), work_(source.work(shares_for_onsets)) {}

  void add(const Onset& onset, int figure) {
    pay();
    merge(onset.ticks, onset.until, figure);
  }
  void add(const Spread& spread, int figure) {
    pay();
    merge(onset_ticks(source_.world(), spread, source_.limits()), spread.until, figure);
  }
  void add(const Mover& /*mover*/, int /*figure*/) {}
  void add(const Timed& /*timed*/, int /*figure*/) {}

  std::vector<OnsetLayer> layers() && {
    std::vector<OnsetLayer> layers;
    for (auto& [key, merged] : merged_) {
      layers.push_back({key, Table::of(merged.ticks, forever), std::move(merged.owners)});
    }
    return layers;
  }

 private:
  struct Earliest {
    std::vector<Tick> ticks;
    std::vector<int> owners;
  };

  void pay() {
    const Grid& grid = source_.scenario.grid;
    const std::uint64_t cost = 1000 + std::uint64_t{3} * grid.width() * grid.height();
    if (cost > work_) {
      throw LimitReached(Limit::seconds);
    }
    work_ -= cost;
  }

  void merge(const std::vector<Tick>& ticks, const Cells& until, int figure) {
    const int key = report::find_key(source_.keys, until);
    if (!merged_.contains(key) && merged_.size() * raster_.size() >= most_full_layers * source_.capacity.samples) {
      throw LimitReached(Limit::memory);
    }
    Earliest& earliest = merged_[key];
    earliest.ticks.resize(raster_.size(), forever);
    earliest.owners.resize(raster_.size(), absent);
    const std::vector<Tick> samples = raster_.sample(ticks, source_.scenario.grid);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (samples[i] < earliest.ticks[i]) {
        earliest.ticks[i] = samples[i];
        earliest.owners[i] = figure;
      }
    }
  }

  SceneSource& source_;
  Raster raster_;
  std::uint64_t work_;
  std::map<int, Earliest> merged_;
};

}  // namespace

void add_onsets(SceneSource& source, Scene& scene) {
  OnsetMerger merger(source, scene.raster);
  auto figure = static_cast<int>(source.scenario.agents.size());
  Tick left_out = 0;
  for (const Hazard& hazard : source.scenario.hazards) {
    left_out += within_limits([&] { std::visit([&](const auto& kind) { merger.add(kind, figure); }, hazard); }) ? 0 : 1;
    ++figure;
  }
  scene.onsets = std::move(merger).layers();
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
