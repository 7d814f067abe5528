#include "fleet/dispatch/depot.hpp"

#include "core/model/cell_text.hpp"
#include "core/world/world_access.hpp"

namespace sidestep::dispatch {
namespace {

/// For how many units of its effort each worker plans: at least so many, and enough for the slowest to turn round and
/// take two steps, if that is not over the most.
constexpr std::int64_t longest_window = 32;
constexpr int least_window = 4;

/// A rest from just before the end of `tick` until the worker is free.
Claim rest_from(Tick tick, WorkerId id, const Worker& worker, Cell cell) {
  const Pace pace = worker.kind->pace();
  return {cell, cell, tick * whole - 1, pace.instant_of(worker.free, true), {tick, pace.tick_of(worker.free)},
          id,   true};
}

}  // namespace

Depot::Depot(World world, std::vector<Agent> agents, bool may_use_table, Budget& budget)
    : budget_(&budget),
      meter_(budget),
      memory_(budget),
      world_(std::move(world)),
      agents_(std::move(agents)),
      now_(world_.since()),
      window_(least_window),
      may_use_table_(may_use_table) {
  const std::size_t count = agents_.size();
  memory_.add(count * (sizeof(Agent) + sizeof(Worker) + 1'024));
  workers_.resize(count);
  steps_.resize(count);
  faces_any_.resize(count);
  is_stopped_.assign(count, true);
  meetings_.resize(count);
  kept_through_.resize(count);
  nodes_.add(WorldAccess::dangers(world_).ground(), memory_, meter_);
  std::vector<Agent> essences;
  for (const Agent& agent : agents_) {
    if (Agent essence = Kind::essence_of(agent); std::ranges::find(essences, essence) == essences.end()) {
      meter_.spend(16 * essences.size());
      essences.push_back(std::move(essence));
    }
  }
  guide_bytes_ = std::min<std::size_t>(budget.options().max_memory / 4, std::size_t{256} << 20U) / essences.size();
  for (WorkerId id = 0; id < count; ++id) {
    appear(id);
  }
}

Kind& Depot::kind_for(const Agent& agent) {
  const auto found = std::ranges::find(kinds_, Kind::essence_of(agent), &Kind::agent);
  if (found != kinds_.end()) {
    return *found;
  }
  Kind& kind = kinds_.emplace_back(agent, nodes_, guide_bytes_, meter_);
  kind.enter(world_);
  const Parts half_turn = 2 * kind.roads().effort(turning);
  window_ = std::max(window_, static_cast<int>(std::min((half_turn + whole - 1) / whole + 2, longest_window)));
  longest_memory_ = std::max(longest_memory_, std::min(agent.margin, latest_tick) + kind.pace().ticks_for_units(1));
  return kind;
}

void Depot::appear(WorkerId id) {
  const Agent& agent = agents_[id];
  Worker& worker = workers_[id];
  worker.kind = &kind_for(agent);
  const Motion motion(worker.kind->motion().dangers(), agent, Aim::roam, meter_);
  const Tick appears = std::min(agent.start_tick, 2 * latest_tick);
  const Effort owed = motion.first_free() - motion.end_of(agent.start_tick);
  const Pace pace = worker.kind->pace();
  worker.free = std::max(pace.after(appears), narrowed(steps_within(pace.speed, appears) * whole +
                                                       (owed * whole + motion.unit_cost() - 1) / motion.unit_cost()));
  worker.rests_from = std::max(appears, pace.tick_paying(worker.free));
  const Node node = nodes_.at(agent.start);
  worker.pose = worker.kind->roads().pose_of(node == none ? 0 : node, direction_of(agent.heading));
  faces_any_[id] = agent.heading == Heading::any;
  worker.trail = {rest_from(agent.parked ? now_ : appears, id, worker, agent.start)};
  // It is first tested at the tick at which it appears, as if it had stepped there.
  steps_[id].counts = appears + (agent.state.unhurt ? 1 : 0);
}

Scene Depot::scene(const Flows& flows) {
  return {workers_, &nodes_, &flows, reservations_ ? &*reservations_ : nullptr, now_, window_, kept_through_};
}

Cell Depot::cell_of(WorkerId id) const { return workers_[id].trail.back().to; }

Heading Depot::heading_of(WorkerId id) const {
  const Worker& worker = workers_[id];
  return faces_any_[id] ? Heading::any : sidestep::heading_of(worker.kind->roads().heading_of(worker.pose));
}

Depot::Slip Depot::slip_of(WorkerId id, Cell cell) const {
  const LastStep& step = steps_[id];
  const bool is_behind = step.ends >= now_ && cell == nodes_.cell(step.from);
  if (cell == cell_of(id) || agents_[id].start_tick > now_ || (is_behind && step.ends > now_)) {
    return Slip::on_time;
  }
  return is_behind ? Slip::late : Slip::carried;
}

void Depot::enter(const World& world) {
  // The kinds refer to the old world until they have entered the new.
  const World old = std::exchange(world_, world);
  reservations_.reset();
  nodes_.add(WorldAccess::dangers(world_).ground(), memory_, meter_);
  bool has_new_roads = false;
  for (Kind& kind : kinds_) {
    has_new_roads = kind.enter(world_) || has_new_roads;
  }
  for (WorkerId id = 0; id < workers_.size() && has_new_roads; ++id) {
    stop(id);
    workers_[id].distances = nullptr;
    workers_[id].is_near = false;
  }
  has_new_world_ = true;
}

void Depot::stop(WorkerId id) {
  workers_[id].plan.moves.clear();
  is_stopped_[id] = true;
}

void Depot::put(WorkerId id, Cell cell, Heading heading) {
  Worker& worker = workers_[id];
  const Roads& roads = worker.kind->roads();
  const Slip slip = slip_of(id, cell);
  const bool has_turned = heading != Heading::any && roads.turns() && heading != heading_of(id);
  if (slip == Slip::on_time && !has_turned) {
    return;
  }
  stop(id);
  faces_any_[id] = faces_any_[id] && !has_turned;
  worker.pose = roads.pose_of(slip == Slip::on_time ? worker.node() : nodes_.at(cell),
                              has_turned ? direction_of(heading) : roads.heading_of(worker.pose));
  if (slip != Slip::on_time) {
    const Tick since = slip == Slip::late ? steps_[id].began : now_;
    std::erase_if(worker.trail,
                  [&](const Claim& claim) { return slip == Slip::carried || claim.ticks.first >= steps_[id].counts; });
    worker.free = worker.kind->pace().after(now_);
    worker.rests_from = now_;
    worker.trail.push_back(rest_from(since, id, worker, cell));
    steps_[id] = {};
  }
}

void Depot::take(const News& news) {
  if (news.world) {
    enter(*news.world);
  }
  for (WorkerId id = 0; id < workers_.size() && (!news.cells.empty() || !news.headings.empty()); ++id) {
    put(id, news.cells.empty() ? cell_of(id) : news.cells[id],
        news.headings.empty() ? Heading::any : news.headings[id]);
  }
}

void Depot::take_keys(WorkerId id) {
  Worker& worker = workers_[id];
  const Kind& kind = *worker.kind;
  if (kind.motion().keys().empty() || worker.rests_from > now_) {
    return;
  }
  const Inventory held = kind.motion().after_rest(kind.held(), cell_of(id));
  if (held == kind.held()) {
    return;
  }
  Agent agent = kind.agent();
  const auto holds_as_much = [&](const Kind& other) {
    agent.state = other.agent().state;
    return other.held() == held && other.agent() == agent;
  };
  const auto found = std::ranges::find_if(kinds_, holds_as_much);
  agent.state = kind.agent().state;
  agent.state.rested_on.add(cell_of(id));
  worker.kind = found != kinds_.end() ? &*found : &kind_for(agent);
  if (!is_stopped_[id]) {
    test_plan(id);
  }
}

void Depot::test_firm_moves(WorkerId id) {
  Worker& worker = workers_[id];
  Kind& kind = *worker.kind;
  const LastStep& step = steps_[id];
  const bool has_yet_to_appear = step.from == none && step.counts >= now_;
  if (!fits(id)) {
    worker.firmly_safe_through = has_yet_to_appear ? now_ - 1 : now_;
    return;
  }
  const Tick enters = has_yet_to_appear ? step.counts : std::max(step.counts, now_ + 1);
  Tick caught = kind.safe_until(worker.node(), enters);
  caught = caught < kind.pace().tick_of(worker.free) ? caught : forever;
  if (const Tick left = step.from == none ? forever : kind.safe_until(step.from, now_ + 1); left < enters) {
    caught = left;
  }
  worker.firmly_safe_through = caught == forever ? forever : caught - 1;
}

void Depot::test_plan(WorkerId id) {
  Worker& worker = workers_[id];
  const bool is_met = is_too_near(id);
  const Tick firmly = worker.firmly_safe_through;
  test_firm_moves(id);
  if (is_met && firmly <= worker.plan.safe_through) {
    worker.firmly_safe_through = std::min(worker.firmly_safe_through, firmly);
  }
  worker.plan.safe_through = std::min(fits(id) ? safe_through(worker) : worker.firmly_safe_through,
                                      is_met ? worker.plan.safe_through : forever);
  meetings_[id].tick =
      is_met && worker.plan.safe_through + 1 < meetings_[id].tick ? worker.plan.safe_through + 1 : meetings_[id].tick;
}

void Depot::settle(WorkerId id, std::vector<WorkerId>& queue) {
  Worker& worker = workers_[id];
  meter_.spend(16);
  meetings_[id] = {};
  test_plan(id);
  if (!fits(id)) {
    return;
  }
  std::vector<Meeting> meetings;
  const auto note = [&](const Meeting& meeting) {
    meetings.push_back(meeting);
    return true;
  };
  const bool is_table = reservations_->is_table();
  if (!is_table) {
    reservations_->all_met(worker.trail.back(), note);
  }
  for (const Meeting& meeting : meetings) {
    // Nothing can mend what both have begun.
    worker.firmly_safe_through = std::min(worker.firmly_safe_through, meeting.is_firm ? meeting.tick - 1 : forever);
  }
  reservations_->all_met(id, worker.node(), worker.node(), is_table ? now_ * whole : worker.free,
                         {staying, worker.pose, never}, note);
  for (const Meeting& meeting : meetings) {
    const bool is_at_rest = workers_[meeting.other].plan.moves.empty();
    if (!meeting.is_firm && !is_at_rest) {
      reservations_->withdraw(meeting.other);
      stop(meeting.other);
      queue.push_back(meeting.other);
    } else if ((meeting.is_firm || !is_stopped_[meeting.other]) && meeting.tick <= worker.plan.safe_through) {
      worker.plan.safe_through = meeting.tick - 1;
      meetings_[id] = meeting;
    }
  }
  reservations_->add(id);
  is_stopped_[id] = false;
}

void Depot::reserve() {
  for (WorkerId id = 0; id < workers_.size(); ++id) {
    take_keys(id);
  }
  if (!reservations_) {
    const bool as_table = may_use_table_ && std::ranges::all_of(workers_, [&](const Worker& worker) {
                            return Reservations::suits_table(worker, now_);
                          });
    reservations_.emplace(workers_, nodes_, WorldAccess::dangers(world_).ground(), window_, as_table, *budget_);
  }
  reservations_->restart(now_);
  std::vector<WorkerId> queue;
  for (WorkerId id = 0; id < workers_.size(); ++id) {
    if (has_new_world_ && !is_stopped_[id]) {
      test_plan(id);
    }
    is_stopped_[id] ? queue.push_back(id) : reservations_->add(id);
  }
  has_new_world_ = false;
  // Each worker that is stopped stops those whose way it is in, and so on.
  for (std::size_t i = 0; i < queue.size(); ++i) {
    settle(queue[i], queue);
  }
}

void Depot::face_errands() {
  for (WorkerId id = 0; id < workers_.size(); ++id) {
    Worker& worker = workers_[id];
    const Roads& roads = worker.kind->roads();
    const auto only_rests = [](const Move& move) { return move.arc == waiting || move.arc == serving; };
    if (faces_any_[id] && worker.distances != nullptr && std::ranges::all_of(worker.plan.moves, only_rests)) {
      for (Direction heading = 0; heading < roads.headings(); ++heading) {
        const Pose pose = roads.pose_of(worker.node(), heading);
        worker.pose = worker.distances->at(pose) < worker.distance() ? pose : worker.pose;
      }
      std::ranges::for_each(worker.plan.moves, [&](Move& move) { move.pose = worker.pose; });
    }
  }
}

std::optional<std::string> Depot::danger_by(Tick tick) const {
  for (WorkerId id = 0; id < workers_.size(); ++id) {
    const Worker& worker = workers_[id];
    if (worker.plan.safe_through >= tick) {
      continue;
    }
    const std::string where = cell_text(cell_of(id));
    if (!fits(id)) {
      return agents_[id].name + " does not fit on " + where + ".";
    }
    return is_too_near(id)
               ? agents_[id].name + ", on " + where + ", is too near " + agents_[meetings_[id].other].name + "."
               : "No safe move was found for " + agents_[id].name + ", on " + where + ", in tick " +
                     std::to_string(tick) + ".";
  }
  return std::nullopt;
}

void Depot::begin(WorkerId id, const Move& move) {
  Worker& worker = workers_[id];
  const Pace pace = worker.kind->pace();
  Claim claim = reservations_->claim_of(id, worker.node(), worker.free, move);
  claim.is_firm = true;
  if (is_step(move.arc)) {
    const Tick ends = pace.has_body ? std::max(pace.tick_paying(move.end), now_) : now_;
    steps_[id] = {worker.node(), now_, claim.ticks.first, ends};
    worker.rests_from = pace.tick_paying(move.end);
  }
  faces_any_[id] = faces_any_[id] && !is_step(move.arc) && move.arc != turning;
  if (Claim& last = worker.trail.back(); !is_step(move.arc) && last.from == last.to) {
    last.end = claim.end;
    last.ticks.end = claim.ticks.end;
  } else {
    worker.trail.push_back(claim);
  }
  worker.pose = move.pose;
  worker.free = move.end;
}

void Depot::advance() {
  ++now_;
  for (WorkerId id = 0; id < workers_.size(); ++id) {
    Worker& worker = workers_[id];
    std::vector<Move>& moves = worker.plan.moves;
    auto next = moves.begin();
    while (worker.kind->pace().instant_of(worker.free) < now_ * whole) {
      const Parts unit_end = (worker.free / whole + 1) * whole;
      Move move = next == moves.end() ? Move{waiting, worker.pose, unit_end} : *next;
      // A rest can be broken off, so it is begun a unit at a time.
      const bool is_cut = (move.arc == waiting || move.arc == serving) && move.end > unit_end;
      move.end = is_cut ? unit_end : move.end;
      next += is_cut || next == moves.end() ? 0 : 1;
      begin(id, move);
    }
    moves.erase(moves.begin(), next);
    // A slow robot decides on its moves well before their ticks.
    if (worker.plan.safe_through < worker.kind->pace().tick_of(worker.free) - 1) {
      worker.firmly_safe_through = worker.plan.safe_through;
    }
    const auto matters = [&](const Claim& claim) { return claim.ticks.end + longest_memory_ >= now_; };
    worker.trail.erase(worker.trail.begin(), std::find_if(worker.trail.begin(), worker.trail.end() - 1, matters));
  }
}

}  // namespace sidestep::dispatch
