#include "world_baselines.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <queue>
#include <utility>

namespace sidestep::bench {
namespace {

/// A layer's number is its heading in these bits, and above them its keys and stops.
constexpr unsigned heading_bits = 2;

int whole(Cost cost) { return static_cast<int>(cost.numerator()); }
int manhattan(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

template <typename Visitor>
void for_each_index(const Board& board, const Cells& cells, const Visitor& visit) {
  for (const Rect rect : cells.rects()) {
    for (int i = 0; i < rect.width * rect.height; ++i) {
      visit(board.index_of({rect.x + i % rect.width, rect.y + i / rect.width}));
    }
  }
}

int quarter_turns(int heading, int way) { return heading == way ? 0 : heading == (way ^ 1) ? 2 : 1; }

/// In the order of `Board::offsets`.
unsigned way_bits(Directions ways) {
  return (ways.right ? 1U : 0U) | (ways.left ? 2U : 0U) | (ways.down ? 4U : 0U) | (ways.up ? 8U : 0U);
}

}  // namespace

CostBoard::CostBoard(const Scenario& scenario) : Board(scenario.grid), costs_(size(), 1), ways_(size()) {
  std::vector<Directions> enter(size(), Directions::all());
  std::vector<Directions> leave = enter;
  for (const Terrain& terrain : scenario.terrain) {
    for_each_index(*this, terrain.cells, [&](int cell) {
      costs_[cell] = whole(terrain.cost.value_or(costs_[cell]));
      enter[cell] = terrain.enter.value_or(enter[cell]);
      leave[cell] = terrain.leave.value_or(leave[cell]);
    });
  }
  for (int cell = 0; cell < size(); ++cell) {
    for (unsigned way = 0; is_floor(cell) && way < 4; ++way) {
      if (const int next = cell + offsets()[way]; is_floor(next)) {
        ways_[cell] |= static_cast<std::uint8_t>(way_bits(leave[cell]) & way_bits(enter[next]) & (1U << way));
      }
    }
  }
}

EnergySearch::EnergySearch(const Scenario& scenario)
    : board_(scenario.grid), drains_(board_.size()), refills_(board_.size()) {
  for (const Terrain& terrain : scenario.terrain) {
    for_each_index(board_, terrain.cells, [&](int cell) {
      drains_[cell] = static_cast<int>(terrain.drain.value_or(drains_[cell]));
      refills_[cell] = static_cast<int>(terrain.refill.value_or(refills_[cell]));
    });
  }
}

std::optional<Tick> EnergySearch::solve(const Agent& agent) {
  const int goal = board_.index_of(only_cell(agent.goal));
  const int full = static_cast<int>(agent.energy.value_or(0));
  most_energy_.assign(board_.size(), -1);
  queue_.assign(1, {board_.index_of(agent.start), full, -1});
  for (int next = 0; next < std::ssize(queue_); ++next) {
    const Visit visit = queue_[next];
    if (visit.cell == goal) {
      plan_.clear();
      for (int step = next; step >= 0; step = queue_[step].parent) {
        plan_.push_back(queue_[step].cell);
      }
      return std::ssize(plan_) - 1;
    }
    for (const int offset : board_.offsets()) {
      const int cell = visit.cell + offset;
      const int left = board_.is_floor(cell) ? visit.energy - static_cast<int>(agent.drain) - drains_[cell] : -1;
      if (const int energy = std::max(left, std::min(refills_[cell], full)); left >= 0 && energy > most_energy_[cell]) {
        most_energy_[cell] = energy;
        queue_.push_back({cell, energy, next});
      }
    }
  }
  return std::nullopt;
}

std::optional<Tick> Dijkstra::solve(const Agent& agent) {
  const int turn_cost = whole(agent.turn_cost);
  const unsigned shift = turn_cost > 0 ? heading_bits : 0;
  const int goal = board_.index_of(only_cell(agent.goal));
  ticks_.assign(board_.size() << shift, never);
  parents_.resize(ticks_.size());
  // The tick in the high half, and the state in the low.
  std::priority_queue<std::int64_t, std::vector<std::int64_t>, std::greater<>> open;
  const auto reach = [&](int state, int tick, int parent) {
    if (tick < ticks_[state]) {
      ticks_[state] = tick;
      parents_[state] = parent;
      open.push(std::int64_t{tick} << 32U | state);
    }
  };
  for (int heading = 0; heading < 1 << shift; ++heading) {
    reach(board_.index_of(agent.start) << shift | heading, 0, -1);
  }
  while (!open.empty()) {
    const int tick = static_cast<int>(open.top() >> 32U);
    const int state = static_cast<int>(open.top());
    const int cell = state >> shift;
    open.pop();
    if (cell == goal) {
      plan_.clear();
      for (int step = state; step >= 0; step = parents_[step]) {
        plan_.push_back(step);
      }
      return tick;
    }
    for (int way = 0; way < 4 && tick == ticks_[state]; ++way) {
      if (const int next = cell + board_.offsets()[way]; board_.may_step(cell, way)) {
        const int turns = turn_cost * quarter_turns(state % 4, way);
        reach(turn_cost > 0 ? next << shift | way : next, tick + turns + board_.cost(next), state);
      }
    }
  }
  return std::nullopt;
}

LayeredSafeIntervals::LayeredSafeIntervals(const Scenario& scenario)
    : board_(scenario),
      key_count_(static_cast<int>(scenario.gates.size())),
      visits_(board_.size()),
      locks_(board_.size()),
      pickups_(board_.size()) {
  for (const Hazard& hazard : scenario.hazards) {
    add_visits(std::get<Mover>(hazard));
  }
  for (int i = 0; i < key_count_; ++i) {
    const unsigned bit = 1U << (heading_bits + i);
    for_each_index(board_, scenario.gates[i].cells, [&](int cell) { locks_[cell] |= bit; });
    pickups_[board_.index_of(only_cell(scenario.gates[i].key))] |= bit;
  }
}

void LayeredSafeIntervals::add_visits(const Mover& mover) {
  const int length = static_cast<int>(mover.route.size());
  const int period = mover.ending == Ending::bounce ? 2 * length - 2 : 0;
  const auto place = [&](int step) { return board_.index_of(mover.route[step < length ? step : period - step].at); };
  for (int tick = 0; tick < std::max(period, length); ++tick) {
    const int before = tick > 0 ? tick - 1 : std::max(period - 1, 0);
    visits_[place(tick)].push_back({tick, period, place(before), period == 0 && tick == length - 1});
  }
}

int LayeredSafeIntervals::next_deadly(int cell, int tick) const {
  int first = never;
  for (const Visit& visit : visits_[cell]) {
    if (visit.period > 0) {
      first = std::min(first, tick + visit.period - 1 - (tick + visit.period - 1 - visit.tick) % visit.period);
    } else if (visit.parks || visit.tick >= tick) {
      first = std::min(first, std::max(visit.tick, tick));
    }
  }
  return first;
}

int LayeredSafeIntervals::next_safe(int cell, int tick) const {
  for (; next_deadly(cell, tick) == tick; ++tick) {
    if (std::ranges::any_of(visits_[cell], [&](const Visit& visit) { return visit.parks && visit.tick <= tick; })) {
      return never;
    }
  }
  return tick;
}

bool LayeredSafeIntervals::swaps(int from, int to, int tick) const {
  return std::ranges::any_of(visits_[from], [&](const Visit& visit) {
    return visit.from == to && (visit.period > 0 ? tick % visit.period : tick) == visit.tick;
  });
}

int LayeredSafeIntervals::ticks_to_go(int cell, unsigned held) const {
  const Cell here = board_.cell_of(cell);
  int most = manhattan(here, goal_);
  for (const Stop& stop : stops_) {
    most = (held & stop.bit) != 0 ? most : std::max(most, manhattan(here, stop.cell) + stop.onward);
  }
  return most;
}

void LayeredSafeIntervals::push(const Open& entry) {
  open_.push_back(entry);
  std::push_heap(open_.begin(), open_.end());
}

void LayeredSafeIntervals::reach(const Open& from, int cell, int tick, int last, int layer) {
  layer |= static_cast<int>(pickups_[cell]);
  auto& [labels, brief] = layers_[layer];
  if (labels.empty()) {
    labels.resize(board_.size());
  }
  int label = cell;
  if (last < never - 1) {
    label = brief.try_emplace(std::int64_t{last} << 32U | cell, labels.size()).first->second;
    labels.resize(std::max<std::size_t>(labels.size(), label + 1));
  }
  if (labels[label].query != query_ || tick < labels[label].tick) {
    labels[label] = {tick, from.label, static_cast<std::uint16_t>(from.layer), query_};
    push({tick + ticks_to_go(cell, layer), tick, last, cell, layer, label});
  }
}

void LayeredSafeIntervals::step(Open from, int way, int earliest) {
  const int cell = from.cell + board_.offsets()[way];
  const int enters = next_safe(cell, earliest);
  if (enters == never || enters > from.last + 1) {
    return;
  }
  const int deadly = next_deadly(cell, enters);
  const int rests = enters + board_.cost(cell) - 1;
  // A mover that swaps takes the cell behind, so leaving a tick later is no way round it.
  if (rests < deadly && (enters <= from.last || !swaps(from.cell, cell, enters))) {
    reach(from, cell, rests, deadly - 1, turn_cost_ > 0 ? from.layer - from.layer % 4 + way : from.layer);
  }
  if (deadly != never && deadly <= from.last) {
    from.estimate = deadly + ticks_to_go(from.cell, from.layer);
    from.retry_way = way;
    from.retry_tick = deadly + 1;
    push(from);
  }
}

void LayeredSafeIntervals::expand(const Open& from) {
  if (from.retry_way >= 0) {
    step(from, from.retry_way, from.retry_tick);
    return;
  }
  if (from.cell == dwell_cell_ && (from.layer & stops_.back().bit) == 0 && dwell_ <= from.last - from.tick) {
    reach(from, from.cell, from.tick + dwell_, from.last, static_cast<int>(from.layer | stops_.back().bit));
  }
  for (int way = 0; way < 4; ++way) {
    if (board_.may_step(from.cell, way) && (locks_[from.cell + board_.offsets()[way]] & ~from.layer) == 0) {
      step(from, way, from.tick + turn_cost_ * quarter_turns(from.layer % 4, way) + 1);
    }
  }
}

void LayeredSafeIntervals::begin(const Agent& agent) {
  ++query_;
  open_.clear();
  goal_ = only_cell(agent.goal);
  turn_cost_ = whole(agent.turn_cost);
  for (const Stop& stop : std::exchange(stops_, {})) {
    pickups_[board_.index_of(stop.cell)] &= ~stop.bit;
  }
  unsigned bit = 1U << (heading_bits + key_count_);
  for (const Cells& stop : agent.collect) {
    stops_.push_back({only_cell(stop), bit, manhattan(only_cell(stop), goal_)});
    pickups_[board_.index_of(only_cell(stop))] |= std::exchange(bit, 2 * bit);
  }
  dwell_cell_ = -1;
  if (!agent.via.empty()) {
    const Cell stop = only_cell(agent.via.front());
    dwell_cell_ = board_.index_of(stop);
    dwell_ = static_cast<int>(agent.dwell.at(0));
    stops_.push_back({stop, std::exchange(bit, 2 * bit), dwell_ + manhattan(stop, goal_)});
  }
  layers_.resize(std::max<std::size_t>(layers_.size(), bit));
  const int start = board_.index_of(agent.start);
  for (int heading = 0; heading < (turn_cost_ > 0 ? 4 : 1) && next_deadly(start, 0) > 0; ++heading) {
    reach({}, start, 0, next_deadly(start, 0) - 1, heading);
  }
}

std::optional<Tick> LayeredSafeIntervals::solve(const Agent& agent) {
  for (begin(agent); !open_.empty();) {
    std::pop_heap(open_.begin(), open_.end());
    const Open best = open_.back();
    open_.pop_back();
    const Label* label = &layers_[best.layer].labels[best.label];
    if (best.estimate == best.tick && (agent.at_goal == AtGoal::touch || best.last == never - 1) &&
        std::ranges::all_of(stops_, [&](const Stop& stop) { return (best.layer & stop.bit) != 0; })) {
      for (plan_.clear(); label->parent >= 0; label = &layers_[label->parent_layer].labels[label->parent]) {
        plan_.push_back(label->parent);
      }
      return best.tick;
    }
    if (best.tick == label->tick) {
      expand(best);
    }
  }
  return std::nullopt;
}

}  // namespace sidestep::bench
