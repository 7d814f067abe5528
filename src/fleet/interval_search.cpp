#include "fleet/interval_search.hpp"

namespace sidestep {
namespace {

constexpr auto ranks_later = [](const auto& a, const auto& b) { return a.rank > b.rank; };

}  // namespace

IntervalSearch::IntervalSearch(Roadmap& roadmap, Meter& meter)
    : roadmap_(&roadmap),
      meter_(&meter),
      memory_(meter.budget()),
      floor_index_(roadmap.floor_index()),
      hazards_(meter),
      inventories_(meter.budget()) {
  memory_.add(roadmap.floor_count() * sizeof(std::uint32_t));
  last_node_.assign(roadmap.floor_count(), none);
}

std::optional<RobotPlan> IntervalSearch::plan(const Timetable& table, std::size_t robot, Wish wish) {
  for (const Node& node : nodes_) {
    last_node_[floor_index_[node.cell]] = none;
  }
  nodes_.clear();
  open_.clear();
  table_ = &table;
  driver_ = &table.driver(robot);
  only_leg_ = driver_->motion().has_layers() ? nullptr : &driver_->leg({});
  wish_ = {std::min(wish.last_tick, Timetable::horizon - 1), wish.haste};
  has_hazards_ = has_any_danger(driver_->motion().dangers());
  opens_ = opening_tick();
  tries_left_ = 50'000 + 16 * static_cast<std::int64_t>(roadmap_->floor_count());
  if (opens_ <= wish_.last_tick) {
    add_start();
  }
  const bool stays = driver_->agent().at_goal == AtGoal::stay;
  while (!open_.empty() && tries_left_ > 0) {
    std::ranges::pop_heap(open_, ranks_later);
    const std::uint32_t index = open_.back().node;
    open_.pop_back();
    const Node node = nodes_[index];
    const Tick end = std::min(node.end, node.caught);
    if ((stays ? end == forever : node.rested < end) && node.rested <= wish_.last_tick &&
        driver_->is_done_on(node.cell, inventories_[node.state.held])) {
      return plan_to(node);
    }
    // The same step into the next gap was put off until now.
    if (node.parent != none && end != forever) {
      try_step(node.parent, node.cell, node.step, end);
    }
    if (!node.is_outdone) {
      driver_->for_each_step(node.cell, [&](CellId to, Direction step) { try_step(index, to, step, node.ready + 1); });
    }
    meter_->spend(24);
  }
  return std::nullopt;
}

/// No plan ends earlier, since others still cross the goal.
Tick IntervalSearch::opening_tick() const {
  const Motion& motion = driver_->motion();
  if (motion.agent().at_goal == AtGoal::touch) {
    return 0;
  }
  Tick first = forever;
  for (const Patch& patch : motion.goal().cells()) {
    patch.cells.for_each([&](Spot spot) {
      const CellId cell = roadmap_->id_of(motion.layout().cell_at(patch.tile, spot));
      first = std::min(first, table_->gap_after(cell, forever - 1, motion.agent().margin).during.first);
    });
  }
  return std::max(first, motion.goal().opening_tick() - 1);
}

void IntervalSearch::add_start() {
  const Agent& agent = driver_->agent();
  const CellId cell = roadmap_->id_of(agent.start);
  const Timetable::Gap gap = table_->gap_after(cell, agent.start_tick, agent.margin);
  Node node{.state = driver_->start(inventories_),
            .entered = agent.start_tick,
            .end = gap.during.end,
            .cell = cell,
            .step_after = gap.step_after};
  node.caught = hazards_.end_after(*driver_, inventories_[node.state.held], cell, agent.start_tick);
  take_rests(node);
  if (gap.during.first <= driver_->first_tick_on_start()) {
    add(node, node.ready);
  }
}

/// A body may enter a cell while another leaves it, if both go the same way and take just that tick.
bool IntervalSearch::follows(Direction step, Direction other, Window between) const {
  return step == other && step != no_direction && between.end - between.first == 1;
}

Tick IntervalSearch::entry_tick(const Timetable::Gap& gap, Direction step, Window between, Tick tick) const {
  const Tick first = gap.during.first;
  if (!table_->has_bodies()) {
    // Any two links count as opposite.
    const bool swaps = gap.step_before == (step == no_direction ? step : opposite(step)) &&
                       driver_->motion().ground().rules().swaps == Swaps::deadly;
    return std::max(tick, first + (swaps ? 1 : 0));
  }
  if (between.first >= first || (between.first + 1 == first && follows(step, gap.step_before, between))) {
    return tick;
  }
  return std::max(tick + 1, driver_->tick_to_begin(first - (step == gap.step_before ? 1 : 0)));
}

/// Adds the first arrival on `to` from `tick` on that is worth having.
void IntervalSearch::try_step(std::uint32_t parent, CellId to, Direction step, Tick tick) {
  const Node& from = nodes_[parent];
  const Effort cost = driver_->cost(from.cell, to, step);
  while (tick <= std::min({from.end, from.caught, wish_.last_tick}) && --tries_left_ > 0) {
    tick = driver_->step_tick(from.state, step, tick);
    Node node{.state = driver_->after_step(from.state, step, cost, tick),
              .entered = tick,
              .ready = tick,
              .caught = forever,
              .cell = to,
              .parent = parent,
              .step = step};
    const Window between = driver_->ticks_between(node.state.free - cost, node.state.free, tick, table_->has_bodies());
    if (tick > from.caught || between.end - (follows(step, from.step_after, between) ? 1 : 0) > from.end) {
      return;
    }
    take_rests(node);
    const Tick arrival = estimate(node);
    if (arrival > wish_.last_tick) {
      return;
    }
    const Timetable::Gap gap = table_->gap_after(to, tick, driver_->agent().margin);
    Tick later = gap.during.first == forever ? forever : entry_tick(gap, step, between, tick);
    if (later == tick && has_hazards_) {
      const SafeTimes::Stretch stretch = hazards_.at(*driver_, inventories_[from.state.held], to, step, tick);
      (stretch.safe ? node.caught : later) = stretch.end;
    }
    node.end = gap.during.end;
    node.step_after = gap.step_after;
    if (later == tick && add(node, arrival)) {
      return;
    }
    tick = later == tick ? std::min(node.end, node.caught) : later;
  }
}

void IntervalSearch::take_rests(Node& node) {
  const InventoryId before = node.state.held;
  node.rested = only_leg_ != nullptr ? node.state.due : driver_->stand(node.state, node.cell, forever, inventories_);
  node.ready = node.state.held == before ? node.entered : node.rested;
}

Tick IntervalSearch::estimate(const Node& node) const {
  const Motion& motion = driver_->motion();
  const Driver::Leg& leg = only_leg_ != nullptr ? *only_leg_ : driver_->leg(inventories_[node.state.held]);
  const std::uint32_t distance = leg.distances->at(node.cell);
  if (distance == TargetDistances::no_way) {
    return forever;
  }
  const bool turns = leg.distances->turns_after(node.state.heading, node.cell);
  const Effort left = motion.unit_cost() * (leg.steps_after + distance);
  const Effort sets_off = std::max(node.state.free + (turns ? motion.unit_cost() : 0), motion.end_of(node.ready));
  return std::max(saturated_sum(motion.tick_reaching(sets_off + left), leg.dwells_after), node.ready);
}

bool IntervalSearch::outdoes(const Node& a, const Node& b) const {
  const Direction facing = b.state.heading == any_heading ? opposite(a.state.heading) : b.state.heading;
  return a.ready <= b.ready && a.state.free + driver_->motion().turn_cost(a.state.heading, facing) <= b.state.free;
}

bool IntervalSearch::add(Node node, Tick arrival) {
  std::uint32_t& last = last_node_[floor_index_[node.cell]];
  for (std::uint32_t* link = &last; *link != none;) {
    Node& other = nodes_[*link];
    const bool alike = other.end == node.end && other.caught == node.caught && other.state.held == node.state.held;
    if (alike && outdoes(other, node)) {
      return false;
    }
    other.is_outdone = alike && outdoes(node, other);
    if (other.is_outdone) {
      *link = other.neighbour;
    } else {
      link = &other.neighbour;
    }
  }
  // Among equals, the one that has least left to do goes first.
  constexpr unsigned tie_bits = 24;
  const auto left = static_cast<std::uint64_t>(std::min<Tick>(arrival - node.ready, (Tick{1} << tie_bits) - 1));
  const std::uint64_t rank = 16 * static_cast<std::uint64_t>(std::max(arrival, opens_)) + left * wish_.haste;
  memory_.make_room(nodes_);
  memory_.make_room(open_);
  node.neighbour = std::exchange(last, static_cast<std::uint32_t>(nodes_.size()));
  nodes_.push_back(node);
  open_.push_back({rank << tie_bits | left, last});
  std::ranges::push_heap(open_, ranks_later);
  return true;
}

RobotPlan IntervalSearch::plan_to(const Node& last) const {
  RobotPlan plan{.steps = {}, .arrival = last.rested};
  for (const Node* node = &last; node != nullptr; node = node->parent == none ? nullptr : &nodes_[node->parent]) {
    plan.steps.push_back({roadmap_->cell_of(node->cell), node->entered});
  }
  std::ranges::reverse(plan.steps);
  return plan;
}

}  // namespace sidestep
