// A run as the League of Robot Runners' start kit writes it. Its cells are a row and a column, in that order.
#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/model/robot.hpp"
#include "core/model/timing.hpp"
#include "io/import/common.hpp"
#include "io/lorr/lorr.hpp"

namespace sidestep::foreign {
namespace {

/// The most actions that are written, of two bytes each.
constexpr std::int64_t most_actions = 500'000'000;

bool is_of_2023(const Scenario& scenario) {
  return !scenario.open_jobs && std::ranges::none_of(scenario.jobs, [](const Job& job) { return job.agent.empty(); });
}

Cell cell_of_stop(const Cells& stop) { return {stop.rects()[0].x, stop.rects()[0].y}; }

/// Appends a JSON list of what `write(i)` appends for each number below `count`.
template <class Writer>
void append_list(std::string& out, std::size_t count, Writer write) {
  out += '[';
  for (std::size_t i = 0; i < count; ++i) {
    out += i == 0 ? "" : ",";
    write(i);
  }
  out += ']';
}

/// F is a step forward, R a turn clockwise, C one against the clock, and W a wait. Turns come just before their step.
void append_actions(std::string& out, Heading heading, std::span<const Step> steps, Tick ticks) {
  std::string actions(static_cast<std::size_t>(ticks), 'W');
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const Heading next = heading_of_step(steps[i - 1].cell, steps[i].cell);
    // The headings are listed clockwise.
    const int quarters = (static_cast<int>(next) - static_cast<int>(std::exchange(heading, next)) + 4) % 4;
    const std::string_view moves =
        std::array<std::string_view, 4>{"F", "RF", "RRF", "CF"}.at(static_cast<std::size_t>(quarters));
    if (next == Heading::any || steps[i].tick > ticks || steps[i].tick - steps[i - 1].tick < std::ssize(moves)) {
      throw InputError("a plan has a step that the League of Robot Runners' robots cannot take");
    }
    actions.replace(static_cast<std::size_t>(steps[i].tick) - moves.size(), moves.size(), moves);
  }
  out += '"';
  for (std::size_t i = 0; i < actions.size(); ++i) {
    append(out, i == 0 ? "" : ",", actions[i]);
  }
  out += '"';
}

/// A job from when it is known. The competition numbers them in that order.
struct LeagueTask {
  const Job* job = nullptr;
  Tick revealed = 0;
  std::size_t robot = SIZE_MAX;
  std::optional<Tick> finished{};
};

class LeagueOutput {
 public:
  LeagueOutput(const Result& result, const Scenario& scenario)
      : result_(result),
        scenario_(scenario),
        ticks_(std::max<Tick>(result.tick.value_or(result.searched_through), 0)),
        done_(robots()) {
    for (std::size_t i = 0; i < robots(); ++i) {
      robot_named_.emplace(result.agents[i].name, i);
    }
  }

  [[nodiscard]] std::string text() {
    if (ticks_ > most_actions / static_cast<Tick>(robots())) {
      throw InputError(concat("the output would have more than the limit of ", most_actions, " actions"));
    }
    const bool is_2023 = is_of_2023(scenario_);
    out_ = is_2023 ? R"({"actionModel":"MAPF_T","AllValid":"Yes")" : R"({"actionModel":"MAPF_T","version":"2024 LoRR")";
    append(out_, ",\n\"teamSize\":", robots(), ",\n\"numTaskFinished\":", result_.finished.value_or(0),
           ",\n\"makespan\":", ticks_);
    is_2023 ? append(out_, ",\n\"sumOfCost\":", ticks_ * static_cast<Tick>(robots()))
            : append(out_, ",\n\"numPlannerErrors\":0,\n\"numScheduleErrors\":0,\n\"numEntryTimeouts\":0");
    member("start", robots(), [&](std::size_t i) {
      const Agent& agent = scenario_.agents[i];
      append(out_, '[', agent.start.y, ',', agent.start.x, ",\"",
             std::string_view{"?ESWN"}[static_cast<std::size_t>(agent.heading)], "\"]");
    });
    for (const char* key : {"actualPaths", "plannerPaths"}) {
      member(key, robots(), [&](std::size_t i) {
        append_actions(out_, scenario_.agents[i].heading, result_.agents[i].steps, ticks_);
      });
    }
    out_ += ",\n\"plannerTimes\":[],\n\"errors\":[]";
    is_2023 ? write_tasks_of_2023() : write_tasks_of_2024();
    return std::move(out_) + "}\n";
  }

 private:
  [[nodiscard]] std::size_t robots() const { return scenario_.agents.size(); }

  template <class Writer>
  void member(const char* key, std::size_t count, Writer write) {
    append(out_, ",\n\"", key, "\":");
    append_list(out_, count, write);
  }

  [[nodiscard]] std::size_t robot_of(const std::string& name) const {
    const auto found = robot_named_.find(name);
    return found != robot_named_.end() ? found->second : throw InputError("the result has no agent " + in_quotes(name));
  }

  /// Each robot is given the next of its list as it finishes one.
  void reveal_own_lists() {
    std::vector<std::vector<const Job*>> lists(robots());
    std::vector<std::vector<Tick>> finishes(robots());
    for (const Job& job : scenario_.jobs) {
      lists[robot_of(job.agent)].push_back(&job);
    }
    for (const JobRecord& record : result_.jobs) {
      if (record.finished) {
        finishes[robot_of(record.agent)].push_back(*record.finished);
      }
    }
    for (std::size_t robot = 0; robot < robots(); ++robot) {
      const std::vector<const Job*>& list = lists[robot];
      const std::vector<Tick>& ticks = finishes[robot];
      for (std::size_t k = 0; k <= ticks.size() && !list.empty() && (k < list.size() || scenario_.repeat_jobs); ++k) {
        tasks_.push_back({list[k % list.size()], k == 0 ? 0 : ticks[k - 1], robot,
                          k < ticks.size() ? std::optional{ticks[k]} : std::nullopt});
      }
    }
    std::ranges::stable_sort(tasks_, {}, &LeagueTask::revealed);
    for (std::size_t id = 0; id < tasks_.size(); ++id) {
      done_[tasks_[id].robot].push_back(id);
    }
  }

  void write_tasks_of_2023() {
    reveal_own_lists();
    member("events", robots(), [&](std::size_t robot) {
      append_list(out_, done_[robot].size(), [&](std::size_t k) {
        const std::size_t id = done_[robot][k];
        append(out_, '[', id, ',', tasks_[id].revealed, ",\"assigned\"]");
        if (tasks_[id].finished) {
          append(out_, ",[", id, ',', *tasks_[id].finished, ",\"finished\"]");
        }
      });
    });
    member("tasks", tasks_.size(), [&](std::size_t id) {
      const Cell cell = cell_of_stop(tasks_[id].job->via[0]);
      append(out_, '[', id, ',', cell.y, ',', cell.x, ']');
    });
  }

  /// One more of the list is revealed as each is finished.
  void reveal_pool() {
    const std::vector<Job>& jobs = scenario_.jobs;
    std::multimap<std::pair<std::string, Tick>, std::size_t> untaken;
    const auto reveal = [&](Tick tick) {
      if (const std::size_t id = tasks_.size(); !jobs.empty() && (id < jobs.size() || scenario_.repeat_jobs)) {
        const Job& job = jobs[id % jobs.size()];
        tasks_.push_back({&job, tick});
        untaken.insert({{job.name.empty() ? concat("job", id % jobs.size()) : job.name, tick}, id});
      }
    };
    const std::int64_t open = scenario_.open_jobs.value_or(std::ssize(jobs));
    for (std::int64_t i = 0; i < open && std::ssize(tasks_) == i; ++i) {
      reveal(0);
    }
    for (const JobRecord& record : result_.jobs) {
      const auto found = untaken.find({record.name, record.released});
      if (found == untaken.end()) {
        throw InputError(concat("the job ", in_quotes(record.name), " is not known when the result says that it is"));
      }
      tasks_[found->second].finished = record.finished;
      done_[robot_of(record.agent)].push_back(found->second);
      untaken.erase(found);
      if (record.finished) {
        reveal(*record.finished);
      }
    }
  }

  /// The ticks at which a robot serves a task's stops if it has the task from `first` on.
  [[nodiscard]] std::vector<Tick> servings(std::span<const Step> steps, const Job& job, Tick first) const {
    std::vector<Tick> ticks;
    auto step = std::ranges::upper_bound(steps, first, {}, &Step::tick) - 1;
    for (Tick tick = first; tick <= ticks_ && ticks.size() < job.via.size(); ++tick) {
      step += step + 1 != steps.end() && step[1].tick == tick ? 1 : 0;
      if (step->cell == cell_of_stop(job.via[ticks.size()])) {
        ticks.push_back(tick);
      }
    }
    return ticks;
  }

  void write_tasks_of_2024() {
    reveal_pool();
    std::vector<std::string> schedules(robots());
    std::vector<std::array<std::int64_t, 4>> events;
    for (std::size_t robot = 0; robot < robots(); ++robot) {
      Tick free = 0;
      for (const std::size_t id : done_[robot]) {
        // A result does not say when a job was given out, so this is the first tick that explains when it was finished.
        const LeagueTask& task = tasks_[id];
        Tick first = std::max(free, task.revealed) + 1;
        std::vector<Tick> ticks = servings(result_.agents[robot].steps, *task.job, first);
        while (ticks.size() == task.job->via.size() && ticks.back() < task.finished.value_or(forever)) {
          ticks = servings(result_.agents[robot].steps, *task.job, first = ticks[0] + 1);
        }
        if (first > free + 1) {
          append(schedules[robot], free + 1, ":-1,");
        }
        append(schedules[robot], first, ':', id, ',');
        for (std::size_t stop = 0; stop < ticks.size(); ++stop) {
          events.push_back({ticks[stop], static_cast<std::int64_t>(robot), static_cast<std::int64_t>(id),
                            static_cast<std::int64_t>(stop) + 1});
        }
        free = task.finished.value_or(ticks_);
      }
      if (free < ticks_) {
        append(schedules[robot], free + 1, ":-1,");
      }
    }
    for (const char* key : {"actualSchedule", "plannerSchedule"}) {
      member(key, robots(),
             [&](std::size_t i) { append(out_, '"', schedules[i].substr(0, schedules[i].size() - 1), '"'); });
    }
    out_ += ",\n\"scheduleErrors\":[]";
    std::ranges::sort(events);
    member("events", events.size(),
           [&](std::size_t i) { append_list(out_, 4, [&](std::size_t k) { append(out_, events[i].at(k)); }); });
    member("tasks", tasks_.size(), [&](std::size_t id) {
      const std::vector<Cells>& stops = tasks_[id].job->via;
      append(out_, '[', id, ',', tasks_[id].revealed, ',');
      append_list(out_, stops.size(),
                  [&](std::size_t k) { append(out_, cell_of_stop(stops[k]).y, ',', cell_of_stop(stops[k]).x); });
      out_ += ']';
    });
  }

  const Result& result_;
  const Scenario& scenario_;
  Tick ticks_;
  std::unordered_map<std::string_view, std::size_t> robot_named_;
  std::vector<LeagueTask> tasks_;
  /// By robot, the numbers of its tasks, in order.
  std::vector<std::vector<std::size_t>> done_;
  std::string out_;
};

}  // namespace

void require_lorr_robots(const Scenario& scenario) {
  const auto refuse_if = [](bool is_so, const std::string& cause) {
    if (is_so) {
      throw InputError("the League of Robot Runners' output cannot say " + cause);
    }
  };
  const bool has_costs =
      std::ranges::any_of(scenario.terrain, [](const Terrain& entry) { return entry.cost.value_or(Cost{}) != Cost{}; });
  refuse_if(has_costs || !scenario.links.empty(), "that the map has costs or links");
  for (const Agent& agent : scenario.agents) {
    refuse_if(
        agent.turn_cost != Cost{} || agent.heading == Heading::any || agent.speed != Speed{} || agent.start_tick != 0,
        concat("how agent ", in_quotes(agent.name),
               " moves: it needs a heading, turn_cost 1, speed 1 and start_tick 0"));
  }
  const bool is_2023 = is_of_2023(scenario);
  for (const Job& job : scenario.jobs) {
    const auto is_one_cell = [](const Cells& stop) {
      return stop.rects().size() == 1 && cell_count(stop.rects()[0]) == 1;
    };
    const bool is_plain = std::ranges::all_of(job.via, is_one_cell) && job.release == 0 &&
                          std::ranges::all_of(job.dwell, [](Tick ticks) { return ticks == 0; });
    if (!is_plain || (is_2023 ? job.via.size() != 1 : !job.agent.empty())) {
      refuse_if(true, concat("what job ", in_quotes(job.name),
                             " is: stops are single cells without a dwell or a release, and either no job has an "
                             "agent, or each has an agent and one stop"));
    }
  }
}

std::string to_lorr(const Result& result, const Scenario& scenario) {
  require_lorr_robots(scenario);
  if (result.question != Question::dispatch || result.agents.size() != scenario.agents.size() ||
      result.agents.empty() ||
      std::ranges::any_of(result.agents, [](const Answer& answer) { return answer.steps.empty(); })) {
    throw InputError("the League of Robot Runners' output needs a result of dispatch with a plan for each agent");
  }
  return LeagueOutput(result, scenario).text();
}

}  // namespace sidestep::foreign
