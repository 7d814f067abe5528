#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "sidestep/dispatch.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

/// What the records say of one robot.
struct Shift {
  /// It has been accounted for up to this tick.
  Tick until = 0;
  /// How many of the jobs that are its alone it has begun.
  std::size_t own = 0;
  std::vector<const Job*> list{};
};

std::string name_of(const std::string& name, const char* kind, std::size_t position) {
  return name.empty() ? kind + std::to_string(position) : name;
}

/// The releases of the jobs without an agent that are known at the end, but neither begun nor stalled. In order.
std::vector<Tick> releases_of_open_jobs(const Result& result, const Scenario& scenario, std::size_t most) {
  std::set<std::string_view> gone(result.stalled.begin(), result.stalled.end());
  std::int64_t room = scenario.open_jobs.value_or(forever);
  for (const JobRecord& record : result.jobs) {
    room -= record.finished ? 0 : 1;
    if (!record.finished || !scenario.repeat_jobs) {
      gone.insert(record.name);
    }
  }
  std::vector<Tick> releases;
  for (std::size_t i = 0; i < scenario.jobs.size() && std::ssize(releases) < room; ++i) {
    if (const Job& job = scenario.jobs[i]; job.agent.empty() && !gone.contains(name_of(job.name, "job", i))) {
      releases.push_back(job.release);
    }
  }
  // A short list that repeats is open several times over.
  const std::size_t lap = releases.size();
  while (scenario.repeat_jobs && scenario.open_jobs && lap > 0 && std::ssize(releases) < room &&
         releases.size() < most) {
    releases.push_back(releases[releases.size() - lap]);
  }
  std::ranges::sort(releases);
  return releases;
}

/// A robot is busy with a job from when that is known, or it has finished the one before. The records lack the jobs
/// that robots are still making for at the end, which the scenario has.
double busy_ticks(const Result& result, const Scenario& scenario, Tick end) {
  std::map<std::string, Shift, std::less<>> shifts;
  for (std::size_t i = 0; i < scenario.agents.size(); ++i) {
    shifts[name_of(scenario.agents[i].name, "agent", i)].until =
        std::min(std::max(scenario.since, scenario.agents[i].start_tick), end);
  }
  std::set<std::string, std::less<>> owned;
  for (std::size_t i = 0; i < scenario.jobs.size(); ++i) {
    if (const Job& job = scenario.jobs[i]; !job.agent.empty()) {
      shifts[job.agent].list.push_back(&job);
      owned.insert(name_of(job.name, "job", i));
    }
  }
  double busy = 0;
  const auto work = [&](Shift& shift, Tick from, Tick until) {
    busy += static_cast<double>(std::max<Tick>(until - std::max(from, shift.until), 0));
    shift.until = std::max(shift.until, until);
  };
  std::vector<JobRecord> records = result.jobs;
  std::ranges::stable_sort(records, {}, [](const JobRecord& record) { return record.finished.value_or(forever); });
  for (const JobRecord& record : records) {
    Shift& shift = shifts[record.agent];
    work(shift, record.released, record.finished.value_or(end));
    shift.own += owned.count(record.name);
  }
  std::vector<Shift*> free;
  for (auto& [name, shift] : shifts) {
    const bool has_more = shift.own < shift.list.size() || (scenario.repeat_jobs && !shift.list.empty());
    if (has_more) {
      work(shift, shift.list[shift.own % shift.list.size()]->release, end);
    } else if (shift.until < end) {
      free.push_back(&shift);
    }
  }
  // Those that became free last are the likeliest to be on their way.
  std::ranges::stable_sort(free, std::greater{}, &Shift::until);
  const std::vector<Tick> releases = releases_of_open_jobs(result, scenario, free.size());
  for (std::size_t i = 0; i < std::min(free.size(), releases.size()); ++i) {
    work(*free[i], releases[i], end);
  }
  return busy;
}

}  // namespace

DispatchSummary summarize(const Result& result, const Scenario& scenario) {
  if (result.question != Question::dispatch) {
    throw InputError("only a result of dispatch has a summary of jobs");
  }
  const Tick end = std::max(result.tick.value_or(result.searched_through), scenario.since);
  DispatchSummary summary{.ticks = end - scenario.since, .finished = result.finished.value_or(0)};
  const auto ticks = static_cast<double>(summary.ticks);
  if (summary.ticks == 0) {
    return summary;
  }
  summary.jobs_per_hour =
      static_cast<double>(summary.finished) * 3'600 / (ticks * (scenario.frame ? scenario.frame->tick_seconds : 1));
  if (std::ranges::all_of(result.agents, [](const Answer& answer) { return answer.steps.empty(); })) {
    return summary;
  }
  double present = 0;
  for (const Agent& agent : scenario.agents) {
    present += static_cast<double>(end - std::clamp(agent.start_tick, scenario.since, end));
  }
  summary.idle_robots = std::max(present - busy_ticks(result, scenario, end), 0.0) / ticks;
  std::vector<Tick> waits;
  double sum = 0;
  for (const JobRecord& record : result.jobs) {
    if (record.finished) {
      sum += static_cast<double>(waits.emplace_back(*record.finished - record.released));
    }
  }
  if (!waits.empty()) {
    std::ranges::sort(waits);
    summary.mean_wait = sum / static_cast<double>(waits.size());
    summary.usual_wait = waits[waits.size() - 1 - waits.size() / 20];
    summary.longest_wait = waits.back();
  }
  return summary;
}

}  // namespace sidestep
