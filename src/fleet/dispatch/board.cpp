#include "fleet/dispatch/board.hpp"

#include <set>

#include "core/model/field_checks.hpp"

namespace sidestep::dispatch {

Board::Board(Scenario& scenario, Budget& budget)
    : budget_(&budget),
      open_jobs_(scenario.open_jobs),
      repeats_(scenario.repeat_jobs),
      desks_(scenario.agents.size()),
      count_(scenario.jobs.size()) {
  for (const Agent& agent : scenario.agents) {
    desks_[agents_.size()].learns_at = scenario.since;
    agents_.emplace(agent.name, static_cast<WorkerId>(agents_.size()));
  }
  const auto jobs = std::make_shared<const std::vector<Job>>(std::move(scenario.jobs));
  for (const Job& job : *jobs) {
    enlist({jobs, &job});
  }
  admit(scenario.since);
}

void Board::add(std::vector<Job> jobs, const MapView& map, Tick now) {
  std::set<std::string_view> names;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    Job& job = jobs[i];
    job.name = job.name.empty() ? "job" + std::to_string(count_ + i) : job.name;
    validate(job, map);
    if (!job.agent.empty() && !agents_.contains(job.agent)) {
      FieldChecks("job", job.name).fail("agent", "names '" + job.agent + "', but no agent has that name");
    }
    if (!names.insert(job.name).second) {
      throw InputError("two jobs have the name '" + job.name + "'");
    }
  }
  count_ += jobs.size();
  for (Job& job : jobs) {
    job.release = std::max(job.release, now);
    enlist(std::make_shared<const Job>(std::move(job)));
  }
  admit(now);
}

void Board::enlist(std::shared_ptr<const Job> job) {
  List& list = job->agent.empty() ? pool_ : desks_[agents_.find(job->agent)->second].list;
  list.push_back(std::move(job));
}

std::shared_ptr<Task> Board::take_next(List& list, Tick from) const {
  auto task = std::make_shared<Task>(Task{.job = list.front(), .released = std::max(from, list.front()->release)});
  list.pop_front();
  if (repeats_) {
    list.push_back(task->job);
  }
  return task;
}

void Board::admit(Tick now) {
  // A list that repeats is endless, so no more of it is in view than one lap.
  const std::int64_t room = open_jobs_.value_or(repeats_ ? std::ssize(pool_) : forever);
  for (; in_view_ < room && !pool_.empty(); ++in_view_) {
    charge_.cover(static_cast<std::uint64_t>(in_view_) * (sizeof(Task) + 160), *budget_);
    const std::shared_ptr<Task> task = take_next(pool_, now);
    coming_.emplace(task->released, task);
  }
}

void Board::release(Tick now) {
  std::erase_if(open_, [](const std::shared_ptr<Task>& task) { return task->served > 0; });
  for (; !coming_.empty() && coming_.begin()->first <= now; coming_.erase(coming_.begin())) {
    open_.push_back(std::move(coming_.begin()->second));
  }
  for (WorkerId id = 0; id < desks_.size(); ++id) {
    if (Desk& desk = desks_[id]; !desk.list.empty() && is_available(id) && desk.list.front()->release <= now) {
      take_back(id);
      desk.task = take_next(desk.list, desk.learns_at);
      desk.task->holder = id;
    }
  }
}

void Board::take_back(WorkerId id) {
  if (const std::shared_ptr<Task> task = std::exchange(desks_[id].task, nullptr)) {
    task->holder = none;
  }
}

void Board::give(WorkerId id, const std::shared_ptr<Task>& task) {
  const WorkerId other = std::exchange(task->holder, id);
  std::shared_ptr<Task> own = std::exchange(desks_[id].task, task);
  if (own != nullptr) {
    own->holder = other;
  }
  if (other != none) {
    desks_[other].task = std::move(own);
  }
}

bool Board::serve(WorkerId id, Tick tick) {
  Desk& desk = desks_[id];
  if (++desk.task->served < desk.task->job->via.size()) {
    return false;
  }
  if (std::exchange(desk.task, nullptr)->job->agent.empty()) {
    --in_view_;
    admit(tick);
  } else {
    desk.learns_at = tick;
  }
  return true;
}

}  // namespace sidestep::dispatch
