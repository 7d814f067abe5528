// When hazards act: the table of spreading dangers, and the ticks worth showing when there is no plan to follow.
#include <algorithm>

#include "model/budget.hpp"
#include "model/route.hpp"
#include "plan/watch.hpp"
#include "render/allowance.hpp"
#include "render/markup.hpp"
#include "render/subject.hpp"

namespace sidestep::render {
namespace {

void add_lap(const Mover& mover, std::size_t most_visits, std::vector<Interval>& moments) {
  const Route route{mover};
  const auto facings = static_cast<Tick>(mover.sight ? mover.sight->facing.size() : 0);
  moments.push_back({mover.start, mover.start + facings});
  std::optional<WideTick> step = route.next_visit_after(mover.phase);
  for (std::size_t i = std::min(route.visits().size(), most_visits); step && i > 0; --i) {
    if (const Tick tick = tick_of_step(mover, *step); tick != forever) {
      moments.push_back({tick, tick});
    }
    step = route.next_visit_after(*step);
  }
}

void add_switches(const Timed& timed, std::vector<Interval>& moments) {
  for (const Interval interval : timed.during) {
    const Tick over = interval.last == forever ? interval.first : interval.last + 1;
    for (const Tick tick : {interval.first, over, interval.first + timed.every.value_or(0)}) {
      moments.push_back({tick, tick});
    }
  }
}

}  // namespace

void add_onsets(const Subject& subject, Film& film) {
  const Scenario& scenario = subject.scenario;
  std::vector<Tick> earliest;
  const auto merge = [&](const std::vector<Tick>& ticks, int owner) {
    earliest.resize(film.raster.size(), forever);
    film.onset_owners.resize(film.raster.size(), absent);
    const std::vector<Tick> samples = film.raster.sample(ticks, scenario.grid);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (samples[i] < earliest[i]) {
        earliest[i] = samples[i];
        film.onset_owners[i] = owner;
      }
    }
  };

  const Options limits = allowance(subject.options.limits, 0.3);
  const Budget clock{limits};
  auto figure = static_cast<int>(scenario.agents.size());
  Tick left_out = 0;
  for (const Hazard& hazard : scenario.hazards) {
    if (const auto* onset = std::get_if<Onset>(&hazard)) {
      merge(onset->ticks, figure);
    } else if (const auto* spread = std::get_if<Spread>(&hazard)) {
      Options rest = limits;
      rest.max_seconds -= clock.elapsed_seconds();
      if (rest.max_seconds <= 0 || !within_limits([&] { merge(onset_ticks(scenario.grid, *spread, rest), figure); })) {
        ++left_out;
      }
    }
    ++figure;
  }
  film.onsets = Table::of(earliest, forever);
  if (left_out > 0) {
    film.notes.push_back("Spreading hazards left out at a limit on time or memory: " + grouped(left_out) + ".");
  }
}

std::vector<Interval> hazard_moments(const Subject& subject, const Film& film) {
  const std::vector<Hazard>& hazards = subject.scenario.hazards;
  std::vector<Interval> moments;
  for (const Hazard& hazard : hazards) {
    if (const auto* mover = std::get_if<Mover>(&hazard)) {
      add_lap(*mover, subject.room.keys / hazards.size(), moments);
    } else if (const auto* timed = std::get_if<Timed>(&hazard)) {
      add_switches(*timed, moments);
    }
  }
  for (const Tick tick : film.onsets.values) {
    moments.push_back({tick, tick});
  }
  return moments;
}

}  // namespace sidestep::render
