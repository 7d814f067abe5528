// When hazards act: the table of spreading dangers, and the ticks worth showing when there is no plan to follow.
#include <algorithm>
#include <map>

#include "core/model/gaze.hpp"
#include "core/model/validate.hpp"
#include "planner/watch.hpp"
#include "show/scene/marks.hpp"
#include "show/scene/markup.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

constexpr double shares_for_onsets = 10;
/// Each trigger of a spread needs a layer of its own, and so does danger that comes back to a cell.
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

/// Layers of spells for the hazards that share a trigger. A spell that lies within another of its sample needs no
/// place.
class SpellStack {
 public:
  /// False if some spell needed a new layer, and `spare_layers` had run out.
  bool add(const std::vector<Interval>& spells, int figure, std::size_t& spare_layers) {
    for (std::size_t i = 0; i < spells.size(); ++i) {
      if (spells[i].first == forever || place(i, spells[i], figure)) {
        continue;
      }
      if (spare_layers == 0) {
        return false;
      }
      --spare_layers;
      layers_.push_back({std::vector(spells.size(), Interval{forever}), std::vector(spells.size(), absent)});
      place(i, spells[i], figure);
    }
    return true;
  }

  void move_to(Scene& scene, int trigger) {
    for (auto& [spells, owners] : layers_) {
      std::vector<Tick> ticks = mapped(spells, &Interval::first);
      if (std::ranges::any_of(spells, [](Interval spell) { return spell.last != forever; })) {
        std::ranges::transform(spells, std::back_inserter(ticks),
                               [](Interval spell) { return saturated_sum(spell.last, 1); });
      }
      Table table = Table::of(ticks, forever);
      std::vector<int> clears(table.ranks.begin() + std::ssize(spells), table.ranks.end());
      table.ranks.resize(spells.size());
      scene.onsets.push_back({trigger, std::move(table), std::move(owners), std::move(clears)});
    }
  }

 private:
  struct Layer {
    std::vector<Interval> spells;
    std::vector<int> owners;
  };

  bool place(std::size_t sample, Interval spell, int figure) {
    const auto holds = [](Interval a, Interval b) { return a.first <= b.first && b.last <= a.last; };
    for (auto& [spells, owners] : layers_) {
      if (holds(spells[sample], spell)) {
        return true;
      }
      if (owners[sample] == absent || holds(spell, spells[sample])) {
        spells[sample] = spell;
        owners[sample] = figure;
        return true;
      }
    }
    return false;
  }

  std::vector<Layer> layers_;
};

/// By sample, for a spread or an onset table. Those that are over before the last edit are left out.
std::vector<Interval> spells_of(const Hazard& hazard, SceneSource& source, const Raster& raster) {
  const auto* const spread = std::get_if<Spread>(&hazard);
  const std::vector<Tick> firsts =
      spread != nullptr ? onset_ticks(source.world(), *spread, source.limits()) : std::vector<Tick>{};
  std::vector<Interval> spells;
  for (const auto [x, y] : CellsIn{{0, 0, raster.width, raster.height}}) {
    const std::size_t cell = (static_cast<std::size_t>(y) * source.scenario.grid.width() + x) * raster.block;
    const Interval spell =
        spread != nullptr
            ? Interval{firsts[cell], spread->lasts ? saturated_sum(firsts[cell], *spread->lasts - 1) : forever}
            : spell_of(std::get<Onset>(hazard), cell);
    spells.push_back(spell.last < source.scenario.since ? Interval{forever} : spell);
  }
  return spells;
}

}  // namespace

void add_onsets(SceneSource& source, Scene& scene) {
  const std::uint64_t cost = 1000 + std::uint64_t{3} * cell_count(area_of(source.scenario.grid));
  std::uint64_t affordable = source.work(shares_for_onsets) / cost;
  std::size_t spare_layers = most_full_layers * source.capacity.samples / scene.raster.size();
  std::map<int, SpellStack> stacks;
  // False if there is no work or room left for it.
  const auto add = [&](const Hazard& hazard, int figure) {
    SpellStack& stack = stacks[source.number(trigger_of(hazard, source.keys))];
    bool fits = false;
    if (affordable > 0) {
      --affordable;
      within_limits([&] { fits = stack.add(spells_of(hazard, source, scene.raster), figure, spare_layers); });
    }
    return fits;
  };
  auto figure = static_cast<int>(source.scenario.agents.size());
  Tick left_out = 0;
  for (const Hazard& hazard : source.scenario.hazards) {
    const bool has_spells = std::holds_alternative<Spread>(hazard) || std::holds_alternative<Onset>(hazard);
    left_out += has_spells && !add(hazard, figure) ? 1 : 0;
    ++figure;
  }
  for (auto& [trigger, stack] : stacks) {
    stack.move_to(scene, trigger);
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
