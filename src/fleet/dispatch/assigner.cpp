#include "fleet/dispatch/assigner.hpp"

namespace sidestep::dispatch {
namespace {

/// A worker without a job costs more than any job, and a job that it cannot do costs more still.
constexpr std::int64_t price_of_idling = std::int64_t{1} << 54U;
constexpr std::int64_t price_of_failing = 4 * price_of_idling;
/// The way to a job is wasted, whereas the job's own length must be gone sooner or later, so it counts so many times.
constexpr std::int64_t way_factor = 8;
/// A change must be worth the plans that it upsets.
constexpr std::int64_t least_gain = 4 * std::int64_t{plain_price};

}  // namespace

const Task::Estimate& estimate(Task& task, const Worker& worker) {
  Kind& kind = *worker.kind;
  const std::uint32_t component = kind.reach().component(worker.node());
  const auto known = std::ranges::find_if(task.estimates, [&](const Task::Estimate& estimate) {
    return estimate.kind == &kind && estimate.component == component && estimate.version == kind.version();
  });
  if (known != task.estimates.end()) {
    return *known;
  }
  std::erase_if(task.estimates, [&](const Task::Estimate& old) {
    return old.version != old.kind->version() || task.estimates.size() > 64;
  });
  Task::Estimate made{&kind, kind.version(), component};
  Node from = worker.node();
  for (std::size_t stop = task.served; stop < task.job->via.size(); ++stop) {
    const std::vector<Node> nodes = kind.nodes_among(task.job->via[stop]);
    // A node from which there is a way back keeps the most in reach.
    auto to = std::ranges::find_if(nodes, [&](Node node) {
      return kind.reach().leads(from, node) && kind.reach().component(node) == kind.reach().component(from);
    });
    to =
        to != nodes.end() ? to : std::ranges::find_if(nodes, [&](Node node) { return kind.reach().leads(from, node); });
    if (to == nodes.end()) {
      made.first = none;
      break;
    }
    const Tick dwell = stop < task.job->dwell.size() ? std::min<Tick>(task.job->dwell[stop], 1 << 20) : 0;
    made.length +=
        dwell * plain_price + (stop == task.served ? 0 : kind.guide().towards(*to).at(kind.roads().pose_of(from, 0)));
    made.first = stop == task.served ? *to : made.first;
    from = *to;
  }
  return task.estimates.emplace_back(made);
}

std::int64_t Assigner::price(WorkerId id, Task* task) const {
  if (task == nullptr) {
    return price_of_idling;
  }
  const Worker& worker = workers_[id];
  const Task::Estimate& work = estimate(*task, worker);
  if (work.first == none) {
    return price_of_failing;
  }
  // Jobs get cheaper as they wait, so that none waits for ever.
  const Pace pace = worker.kind->pace();
  const std::int64_t way = worker.kind->guide().towards(work.first).at(worker.pose);
  const std::int64_t busy = std::min<std::int64_t>((worker.free - pace.after(now_)) / whole, 1 << 20) * plain_price;
  return std::min<Tick>(pace.ticks_for_units(way_factor * (way + busy) + work.length), price_of_idling / 4) -
         (now_ - task->released);
}

bool Assigner::may_change(const Board& board, WorkerId id) const {
  const Worker& worker = workers_[id];
  return board.is_available(id) && !worker.is_on_its_stop() && worker.trail.front().ticks.first <= now_;
}

std::size_t Assigner::seek_better(Board& board, WorkerId id, std::size_t most) {
  const auto open = board.open();
  Task* const own = board.task_of(id);
  const std::int64_t own_price = price(id, own);
  std::int64_t best_gain = least_gain;
  const std::shared_ptr<Task>* best = nullptr;
  const std::size_t count = std::min(most, open.size());
  for (std::size_t i = 0; i < count; ++i) {
    const std::shared_ptr<Task>& task = open[next_task_++ % open.size()];
    const WorkerId other = task->holder;
    if (other == id || (other != none && !may_change(board, other))) {
      continue;
    }
    const std::int64_t taken = price(id, task.get());
    std::int64_t gain = own_price - taken;
    if (other != none && taken != price_of_failing) {
      gain += price(other, task.get()) - price(other, own);
    }
    if (gain > best_gain) {
      best_gain = gain;
      best = &task;
    }
  }
  if (best != nullptr) {
    board.give(id, *best);
  }
  return count;
}

void Assigner::assign(Board& board, std::span<const Worker> workers, Tick now, std::size_t pairs, bool exchanges) {
  workers_ = workers;
  now_ = now;
  if (board.open().empty()) {
    return;
  }
  std::vector<WorkerId> idle;
  for (WorkerId id = 0; id < workers.size(); ++id) {
    if (board.is_available(id) && price(id, board.task_of(id)) == price_of_failing) {
      board.take_back(id);
    }
    if (board.task_of(id) == nullptr && may_change(board, id)) {
      idle.push_back(id);
    }
  }
  for (const WorkerId id : idle) {
    seek_better(board, id, std::max<std::size_t>(pairs / idle.size(), 16));
  }
  std::size_t spent = 0;
  for (std::size_t i = 0; exchanges && i < workers.size() && spent < pairs; ++i) {
    next_worker_ = static_cast<WorkerId>((next_worker_ + 1) % workers.size());
    spent += may_change(board, next_worker_) ? seek_better(board, next_worker_, pairs / 8) : 0;
  }
}

}  // namespace sidestep::dispatch
