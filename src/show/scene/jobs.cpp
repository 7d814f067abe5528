// Puts the jobs of `dispatch` in a scene, with a heat map of where they keep robots waiting.
#include <algorithm>
#include <unordered_map>

#include "core/model/pace.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

/// A job, and the ticks in which its agent has nothing to do before it.
struct Stint {
  const JobRecord* record = nullptr;
  const Job* job = nullptr;
  Interval ticks{};
};

/// By agent, in order. A record that names what the scenario lacks is left to `check`.
std::vector<std::vector<Stint>> stints_of(const SceneSource& source) {
  std::unordered_map<std::string_view, const Job*> jobs;
  for (const Job& job : source.scenario.jobs) {
    jobs.emplace(job.name, &job);
  }
  std::unordered_map<std::string_view, std::size_t> agents;
  for (const Agent& agent : source.scenario.agents) {
    agents.emplace(agent.name, agents.size());
  }
  std::vector<std::vector<Stint>> all(source.scenario.agents.size());
  for (const JobRecord& record : source.result.jobs) {
    if (jobs.contains(record.name) && agents.contains(record.agent)) {
      all[agents[record.agent]].push_back(
          {&record, jobs[record.name], {record.released, record.finished.value_or(forever)}});
    }
  }
  for (std::vector<Stint>& stints : all) {
    std::ranges::stable_sort(stints, {}, [](const Stint& stint) { return stint.ticks.last; });
    for (std::size_t i = 1; i < stints.size(); ++i) {
      stints[i].ticks.first = std::max(stints[i].ticks.first, stints[i - 1].ticks.last);
    }
  }
  return all;
}

/// How much of a wait holds a job up. After its last job an agent is idle, unless the fleet has `jammed`.
Tick ticks_lost(const report::Event& wait, std::span<const Stint> stints, bool jammed) {
  const auto is_here = [&](const Cells& stop) { return stop.contains(wait.cell); };
  const auto ticks_in = [&](Interval ticks) {
    return ticks.first < wait.last
               ? std::max<Tick>(std::min(wait.last, ticks.last) - std::max(wait.tick - 1, ticks.first), 0)
               : 0;
  };
  Tick lost = jammed ? ticks_in({stints.empty() ? 0 : stints.back().ticks.last, forever}) : 0;
  auto stint = std::ranges::partition_point(stints, [&](const Stint& s) { return s.ticks.last < wait.tick; });
  for (; stint != stints.end() && stint->ticks.first < wait.last; ++stint) {
    lost += std::ranges::any_of(stint->job->via, is_here) ? 0 : ticks_in(stint->ticks);
  }
  return lost;
}

HeatMap waiting_map(const SceneSource& source, const Scene& scene, std::span<const std::vector<Stint>> stints) {
  const bool jammed = !source.result.stalled.empty();
  std::vector<Tick> sums(scene.raster.size());
  for (std::size_t agent = 0; agent < stints.size(); ++agent) {
    for (const report::Event& event : source.events[agent]) {
      if (event.kind == report::Event::Kind::wait && !source.scenario.park.contains(event.cell)) {
        Tick& sum = sums[scene.raster.index_of(event.cell)];
        sum = std::min(saturated_sum(sum, ticks_lost(event, stints[agent], jammed)), forever - 1);
      }
    }
  }
  return {Question::dispatch, Table::of(sums, 0), scene.caption, source.unit};
}

}  // namespace

void add_jobs(const SceneSource& source, Scene& scene) {
  if (source.result.question != Question::dispatch) {
    return;
  }
  const std::vector<std::vector<Stint>> stints = stints_of(source);
  const TimeAxis& axis = scene.axis;
  JobLayer& layer = scene.jobs.emplace();
  std::unordered_map<const Job*, int> errands;
  std::size_t room = source.capacity.entries / 4;
  for (int agent = 0; agent < std::ssize(stints); ++agent) {
    for (const auto& [record, job, ticks] : stints[agent]) {
      const auto [errand, is_new] = errands.try_emplace(job, static_cast<int>(errands.size()));
      if (is_new) {
        const auto shape_of = [&](const Cells& stop) {
          Shape shape = room > 0 ? floor_shape(stop, source.scenario.grid) : Shape{};
          room -= std::min(room, shape.size());
          return shape;
        };
        layer.errands.push_back({job->name, mapped(job->via, shape_of)});
      }
      layer.runs.push_back({errand->second, agent, axis.frame_from(record->released), axis.frame_from(ticks.first),
                            axis.frame_from(ticks.last)});
    }
  }
  if (room == 0) {
    scene.notes.emplace_back("The stops of some jobs are left out for size.");
  }
  scene.layers.front().maps.push_back(waiting_map(source, scene, stints));
}

}  // namespace sidestep::render
