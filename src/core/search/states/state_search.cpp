#include "core/search/states/state_search.hpp"

#include "core/model/hash.hpp"

namespace sidestep {

StateSearch::StateSearch(StateSpace& space, const Setting& setting, Meter& meter)
    : space_(&space),
      motion_(&space.motion()),
      setting_(setting),
      meter_(&meter),
      memory_(meter.budget()),
      page_arena_(meter.budget()),
      hashed_(64, no_label) {
  if (setting_.repeating.period == forever) {
    setting_.repeating.from = forever;
  }
}

LabelId& StateSearch::cell_list(const State& state) {
  if (const std::uint64_t key = paired(state.held, state.place / no_spot); key != last_page_.first) {
    Page*& page = pages_[key];
    if (page == nullptr) {
      meter_->spend(16);
      page = page_arena_.take();
      page->fill(no_label);
    }
    last_page_ = {key, page};
  }
  return (*last_page_.second)[state.place % no_spot];
}

LabelId& StateSearch::hashed_list(const State& state, bool patient) {
  // Only what must be equal for one to cover another.
  const Tick debt =
      patient || state.phase == State::Phase::resting ? 0 : narrowed(state.free - motion_->end_of(state.tick));
  std::uint64_t hash = paired(state.held, state.place);
  for (const Tick part :
       {patient ? state.safe_through : state.tick, debt, Tick{space_->keeps_worse() ? state.energy : 0}}) {
    hash = scrambled(hash) + static_cast<std::uint64_t>(part);
  }
  return hashed_[static_cast<std::size_t>(scrambled(hash) & (hashed_.size() - 1))];
}

void StateSearch::grow_hash() {
  memory_.add(3 * hashed_.size() * sizeof(LabelId));
  hashed_.assign(4 * hashed_.size(), no_label);
  for (LabelId id = first_listed_; id < size(); ++id) {
    if (Label& label = labels_[id]; is_hashed(label.state, label.state.patient)) {
      label.next = std::exchange(list_of(label.state), id);
    }
  }
}

Label StateSearch::label_of(const State& state, Tick shift) const {
  const auto [from, period] = setting_.repeating;
  if (state.tick < from || state.tick - from < period) {
    return {state, shift};
  }
  const Tick laps = (state.tick - from) / period * period;
  return {space_->shifted(state, -laps), shift + laps};
}

bool StateSearch::covers(const Label& a, const Label& b) const {
  if ((a.shift <= b.shift || !setting_.counts_laps) && space_->covers(a.state, b.state)) {
    return true;
  }
  const auto [from, period] = setting_.repeating;
  return a.state.safe_through == forever && b.state.tick >= from && b.state.tick < a.state.tick &&
         (a.shift < b.shift || !setting_.counts_laps) && space_->covers(a.state, space_->shifted(b.state, period));
}

bool StateSearch::is_covered(const Label& label) {
  const State& state = label.state;
  std::uint64_t work = 4;
  const auto is_covered_in = [&](bool patient) {
    for (LabelId* link = &list_for(state, patient); *link != no_label; ++work) {
      Label& other = labels_[*link];
      if (patient && forgets() && other.state.safe_through < state.tick - 1) {
        *link = other.next;
      } else if (covers_on_its_cell(other, label)) {
        return true;
      } else {
        link = &other.next;
      }
    }
    return false;
  };
  const bool covered = (motion_->agent().wait && is_covered_in(true)) || (!state.patient && is_covered_in(false));
  meter_->spend(work);
  return covered;
}

bool StateSearch::add(State state, LabelId parent, Tick shift) {
  Label label = label_of(state, shift);
  if (is_covered(label)) {
    return false;
  }
  if (size() == no_label) {
    throw LimitReached(Limit::memory);
  }
  memory_.make_room(labels_);
  if (is_hashed(state, state.patient) && ++hashed_count_ > hashed_.size()) {
    grow_hash();
  }
  label.parent = parent;
  label.next = std::exchange(list_of(label.state), size());
  labels_.push_back(label);
  return true;
}

void StateSearch::go_back_to(LabelId size) {
  assert(setting_.order != Order::time || size == 0);
  queue_.clear();
  was_cut_short_ = false;
  for (; labels_.size() > std::max(size, first_listed_); labels_.pop_back()) {
    list_of(labels_.back().state) = size == 0 ? no_label : labels_.back().next;
    hashed_count_ -= is_hashed(labels_.back().state, labels_.back().state.patient) ? 1 : 0;
  }
  labels_.resize(size);
  first_listed_ = std::min(first_listed_, size);
}

void StateSearch::start_over() {
  queue_.clear();
  for (; first_listed_ < size(); ++first_listed_) {
    list_of(labels_[first_listed_].state) = no_label;
  }
  hashed_count_ = 0;
}

void StateSearch::open(LabelId id) {
  const State& state = labels_[id].state;
  if (state.phase == State::Phase::caught) {
    return;
  }
  if (const LabelId parent = labels_[id].parent; setting_.guide != nullptr && parent != no_label) {
    const Transitions& inventories = space_->transitions();
    const InventoryId before = labels_[parent].state.held;
    if (state.held != before && inventories[state.held].unlocked != inventories[before].unlocked &&
        !setting_.guide->may_finish(state.held, state.place)) {
      return;
    }
  }
  if (state.goes_on) {
    schedule(id, state.last + 1, nothing);
  }
  if (state.phase != State::Phase::owing) {
    const Direction forced = space_->forced_step(state);
    const unsigned steps = (1U << motion_->direction_count()) - 1;
    const unsigned others = (motion_->ground().links().empty() ? 0 : links) |
                            (space_->keeps_worse() && motion_->turns() && state.facing != any_heading ? turns : 0);
    schedule(id, state.phase == State::Phase::moving ? state.tick : space_->next_effort(state.tick),
             static_cast<Moves>(forced != no_direction ? 1U << forced : steps | others));
  }
}

void StateSearch::schedule(LabelId id, Tick tick, Moves moves) {
  const Label& label = labels_[id];
  const State& state = label.state;
  if (tick == forever || tick - 1 > state.last) {
    return;
  }
  // A lap after it has had time for any turn, it would only repeat its moves.
  if (const auto [from, period] = setting_.repeating; moves != nothing && tick > from &&
                                                      tick - period > std::max(from, state.tick) &&
                                                      tick - period > space_->ready_tick(state) + 1) {
    return;
  }
  const Effort tick_begins = motion_->end_of(tick - 1);
  Attempt attempt{tick + label.shift, 0, tick, id, moves};
  Tick arrival = attempt.key;
  if (setting_.guide != nullptr && setting_.order != Order::time) {
    const std::uint32_t steps = setting_.guide->steps_to_go(state.held, state.place, state.energy);
    if (steps == no_steps) {
      return;
    }
    // A worse state counts as soon as the last step has begun.
    const Effort spared = space_->keeps_worse() ? motion_->unit_cost() - 1 : 0;
    const Effort arrives = std::max(state.free, tick_begins) + motion_->unit_cost() * steps - spared;
    arrival = steps == 0 ? arrival : saturated_sum(std::max(motion_->tick_reaching(arrives), tick), label.shift);
    attempt.tie = steps;
  }
  if (arrival > setting_.last_tick) {
    was_cut_short_ = true;
    return;
  }
  if (setting_.order == Order::arrival) {
    attempt.key = std::max(arrival, setting_.least);
  } else if (setting_.order == Order::progress) {
    attempt.tie = std::exchange(attempt.key, -Tick{space_->transitions().progress(state.held)});
  } else if (state.phase == State::Phase::moving) {
    attempt.tie = narrowed(state.free - tick_begins);
  }
  memory_.make_room(queue_);
  queue_.push_back(attempt);
  std::push_heap(queue_.begin(), queue_.end());
}

/// Whether a newer label has come to cover one that waits.
bool StateSearch::is_overtaken(LabelId id, Tick tick) {
  const Label& label = labels_[id];
  if (!label.state.patient || label.state.phase != State::Phase::resting) {
    return false;
  }
  for (LabelId other = list_of(label.state); other != no_label && other > id; other = labels_[other].next) {
    meter_->spend(2);
    if (covers_on_its_cell(labels_[other], {space_->as_at(label.state, tick - 1), label.shift})) {
      return true;
    }
  }
  return false;
}

void StateSearch::make_next_moves() {
  std::pop_heap(queue_.begin(), queue_.end());
  const auto [key, tie, tick, id, moves] = queue_.back();
  queue_.pop_back();
  meter_->spend(12, setting_.order == Order::progress ? 0 : key);
  if (is_overtaken(id, tick)) {
    return;
  }
  const Label from = labels_[id];
  Retries retries{};
  retries.fill(forever);
  const auto take = [this, &retries, parent = id, shift = from.shift](const StateSpace::Outcome& outcome,
                                                                      std::size_t move) {
    for (const auto* state : {&outcome.moving, &outcome.ended}) {
      if (*state) {
        add(**state, parent, shift);
      }
    }
    retries[move] = std::min(retries[move], outcome.retry);
  };
  if (moves == nothing) {
    take(space_->go_on(from.state), 0);
    return;
  }
  // Straight on comes last, so that it goes first among equals, and plans have few turns.
  const Place came_from = from.parent == no_label ? from.state.place : labels_[from.parent].state.place;
  std::optional<Successor> straight_on;
  motion_->for_each_successor(from.state.place, [&, wanted = moves, now = tick](const Successor& step) {
    if ((wanted >> step.direction & 1U) == 0) {
      return;
    }
    if (step.link == nullptr && motion_->layout().step(came_from, step.direction) == from.state.place) {
      straight_on = step;
    } else {
      take(space_->step(from.state, step, now), step.direction);
    }
  });
  if (straight_on) {
    take(space_->step(from.state, *straight_on, tick), straight_on->direction);
  }
  for (Direction heading = 0; (moves & turns) != 0 && heading < 4; ++heading) {
    if (heading != from.state.facing && heading != opposite(from.state.facing)) {
      take(space_->turn(from.state, heading, tick), no_direction + 1);
    }
  }
  schedule_retries(id, retries);
}

void StateSearch::schedule_retries(LabelId id, Retries retries) {
  for (Tick retry = std::ranges::min(retries); retry != forever; retry = std::ranges::min(retries)) {
    unsigned together = 0;
    for (std::size_t move = 0; move < retries.size(); ++move) {
      together |= retries[move] == retry ? 1U << move : 0;
      retries[move] = retries[move] == retry ? forever : retries[move];
    }
    schedule(id, retry, static_cast<Moves>(together));
  }
}

std::vector<Step> StateSearch::plan_to(LabelId id) const {
  std::vector<Step> steps;
  for (; id != no_label; id = labels_[id].parent) {
    if (const Label& label = labels_[id]; label.state.stepped) {
      steps.push_back({motion_->layout().cell_at(label.state.place), label.tick()});
    }
  }
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace sidestep
