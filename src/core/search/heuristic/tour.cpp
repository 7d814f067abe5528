#include "core/search/heuristic/tour.hpp"

#include "core/model/hash.hpp"

namespace sidestep {
namespace {

/// Pruning visits states again and again, so it pays only where they are many.
constexpr std::uint64_t work_before_pruning = 400'000;
/// Beyond this, it takes at most half of the search's work.
constexpr std::uint64_t work_for_tours = 10'000'000;

constexpr StopGraph::Choices bit_of(std::uint32_t choice) { return StopGraph::Choices{1} << choice; }

}  // namespace

Tour::Tour(const Motion& motion, Flood& flood, const MeasureEffort& measure_effort, Meter& meter)
    : meter_(&meter),
      memory_(meter.budget()),
      locks_(motion, motion.agent().start_tick, meter),
      graph_(motion, locks_, flood, measure_effort, meter),
      states_(256),
      nearest_(graph_.nodes().size()) {
  if (can_finish()) {
    sort_out_keys();
    distance_ = to_go(useless_, graph_.start(), no_distance - 1);
  }
}

/// Whether taking every key within reach opens the way to each stop and the goal.
bool Tour::can_finish() {
  Choices held = 0;
  bool reaches_goal = false;
  for (Choices before = ~held; std::exchange(before, held) != held;) {
    for (const StopGraph::Way& way : graph_.ways_from(graph_.start())) {
      if ((way.needs & ~held) == 0) {
        held |= way.to < graph_.goal() ? bit_of(way.to) : 0;
        reaches_goal = reaches_goal || way.to == graph_.goal();
      }
    }
  }
  return reaches_goal && (graph_.stops() & ~held) == 0;
}

void Tour::sort_out_keys() {
  const auto matters = [this](Choices choices, std::uint32_t node) {
    return node < graph_.goal() ? (choices & bit_of(node)) != 0 : node <= graph_.start();
  };
  Choices useful = graph_.stops();
  for (Choices before = ~useful; std::exchange(before, useful) != useful;) {
    for (std::uint32_t from = 0; from <= graph_.start(); ++from) {
      if (from != graph_.goal() && matters(useful, from)) {
        for (const StopGraph::Way& way : graph_.ways_from(from)) {
          useful |= matters(useful, way.to) ? way.needs : 0;
        }
      }
    }
  }
  useless_ = ~useful;

  std::vector<Choices> always_needs(graph_.nodes().size(), ~Choices{0});
  for (const StopGraph::Way& way : graph_.ways_from(graph_.start())) {
    always_needs[way.to] &= way.needs;
  }
  required_ = graph_.stops();
  for (Choices before = ~required_; std::exchange(before, required_) != required_;) {
    for (std::uint32_t node = 0; node <= graph_.goal(); ++node) {
      required_ |= matters(required_, node) ? always_needs[node] : 0;
    }
  }
}

Tour::State& Tour::state_of(Choices held, std::uint32_t node) {
  const auto slot_of = [this](Choices its_held, std::uint32_t its_node) -> State& {
    std::size_t slot = scrambled(scrambled(its_held) + its_node) >> 32U & (states_.size() - 1);
    while (states_[slot].node != 0 && (states_[slot].node != its_node || states_[slot].held != its_held)) {
      slot = (slot + 1) & (states_.size() - 1);
    }
    return states_[slot];
  };
  if (2 * state_count_ == states_.size()) {
    memory_.add(2 * states_.size() * sizeof(State));
    for (const State& state : std::exchange(states_, std::vector<State>(2 * states_.size()))) {
      if (state.node != 0) {
        slot_of(state.held, state.node) = state;
      }
    }
  }
  State& state = slot_of(held, node + 1);
  if (state.node == 0) {
    state = {.held = held, .least = -1, .node = static_cast<std::uint16_t>(node + 1)};
    ++state_count_;
  }
  return state;
}

/// A lower bound that is exact if it is at most `limit`, unless the work has run out.
std::int64_t Tour::to_go(Choices held, std::uint32_t node, std::int64_t limit) {  // NOLINT(misc-no-recursion): 64 deep
  const bool prunes = work_ > work_before_pruning;
  limit = prunes ? limit : no_distance;
  State& known = state_of(held, node);
  if (known.least < 0 && prunes) {
    known.least = spanning_bound(held, node);
  }
  if (known.is_final || known.least > limit || work_ > work_for_tours + (meter_->spent() - work_)) {
    return known.least;
  }
  std::int64_t best = no_distance;
  std::uint32_t next = no_choice;
  std::uint64_t work = 4;
  for (const StopGraph::Way& way : graph_.ways_from(node)) {
    const bool ends = way.to == graph_.goal();
    if (((way.needs | way.passes | (ends ? graph_.stops() : 0)) & ~held) != 0 || way.to > graph_.goal() ||
        (!ends && (held & bit_of(way.to)) != 0)) {
      continue;
    }
    if (way.length >= best) {
      break;
    }
    const std::int64_t length =
        way.length + (ends ? 0 : to_go(held | bit_of(way.to), way.to, std::min(limit, best - 1) - way.length));
    next = length < best ? way.to : next;
    best = std::min(best, length);
    work += 2;
  }
  work_ += work;
  meter_->spend(work);
  State& state = state_of(held, node);
  state.least = std::max(state.least, best);
  state.is_final = best <= limit;
  state.next = state.is_final ? static_cast<std::uint8_t>(next) : no_choice;
  return state.least;
}

std::int64_t Tour::between(std::uint32_t from, std::uint32_t to) {
  std::vector<std::int64_t>& lengths = nearest_[from];
  if (lengths.empty()) {
    lengths.assign(graph_.nodes().size(), no_distance);
    for (const StopGraph::Way& way : graph_.ways_from(from)) {
      lengths[way.to] = std::min(lengths[way.to], way.length);
    }
  }
  return lengths[to];
}

/// The way to the nearest place that is still required, a tree that spans them all, and the way on to the goal.
std::int64_t Tour::spanning_bound(Choices held, std::uint32_t node) {
  std::array<std::pair<std::int64_t, std::uint32_t>, StopGraph::most_choices> left;
  std::size_t count = 0;
  std::int64_t first = no_distance;
  std::int64_t last = no_distance;
  for (Choices rest = required_ & ~held; rest != 0; rest &= rest - 1) {
    const auto choice = static_cast<std::uint32_t>(std::countr_zero(rest));
    first = std::min(first, between(node, choice));
    last = std::min(last, between(choice, graph_.goal()));
    left[count++] = {no_distance, choice};
  }
  if (count == 0) {
    return between(node, graph_.goal());
  }
  work_ += count * count / 4;
  meter_->spend(count * count / 4);
  std::int64_t length = first + last;
  for (; count > 1 && length < no_distance; --count) {
    const std::uint32_t joined = left[count - 1].second;
    const std::span outside{left.data(), count - 1};
    for (auto& [gap, choice] : outside) {
      gap = std::min({gap, between(joined, choice), between(choice, joined)});
    }
    std::swap(*std::ranges::min_element(outside), outside.back());
    length += outside.back().first;
  }
  return std::min(length, no_distance);
}

std::int64_t Tour::distance(const Inventory& inventory, TileIndex tile, std::int64_t limit) {
  const Choices held = graph_.choices_of(inventory) | useless_;
  std::int64_t by_steps = no_distance;
  std::int64_t by_effort = no_distance;
  // The next node on the agent's way is one that it could have reached from its start.
  for (const StopGraph::Way& way : graph_.ways_from(graph_.start())) {
    const StopGraph::Node& node = graph_.nodes()[way.to];
    const bool is_choice = way.to < graph_.goal();
    const bool ends = way.to == graph_.goal();
    if (((way.needs | (ends ? graph_.stops() : 0)) & ~held) != 0 || way.to == graph_.start() ||
        (is_choice && (held & bit_of(way.to)) != 0 && !node.is_in_passage)) {
      continue;
    }
    const std::int64_t steps = node.steps.at(tile);
    const std::int64_t effort = node.effort.entered.empty() ? no_distance : node.effort.at(tile);
    if (const std::int64_t near = std::min(steps, effort); steps < by_steps || effort < by_effort) {
      const std::int64_t onward = ends ? 0 : to_go(held | (is_choice ? bit_of(way.to) : 0), way.to, limit - near);
      by_steps = std::min(by_steps, steps + onward);
      by_effort = std::min(by_effort, effort + onward);
    }
  }
  meter_->spend(graph_.nodes().size());
  return graph_.nodes()[graph_.goal()].effort.entered.empty() ? by_steps : std::max(by_steps, by_effort);
}

std::vector<const StopGraph::Node*> Tour::route() {
  std::vector<const StopGraph::Node*> route;
  Choices held = useless_;
  for (std::uint32_t node = graph_.start(); node != graph_.goal(); held |= node < graph_.goal() ? bit_of(node) : 0) {
    if (node = state_of(held, node).next; node == no_choice) {
      return {};
    }
    route.push_back(&graph_.nodes()[node]);
  }
  return route;
}

}  // namespace sidestep
