#include "core/search/heuristic/heuristic.hpp"

#include <utility>

#include "core/search/heuristic/locks.hpp"

namespace sidestep {
namespace {

/// Tours take n² · 2ⁿ steps to work out. Stops past this many are left out of the bound.
constexpr std::size_t most_tour_stops = 14;

}  // namespace

Heuristic::Heuristic(const Motion& motion, Flood& flood, GoalFloods& goal_floods, const Measure& with_costs,
                     Shortcuts& shortcuts, Meter& meter)
    : motion_(&motion),
      flood_(&flood),
      meter_(&meter),
      flood_meter_(meter.budget()),
      shortcuts_(&shortcuts),
      memory_(meter.budget()) {
  if (!motion.has_layers()) {
    flood_ = &goal_floods.from_goal(motion, shortcuts, flood_meter_);
    const auto steps = flood_->extend_to(motion.agent().start);
    distance_ = steps ? steps_ = *steps : no_way;
    know(steps.value_or(UINT32_MAX));
  } else if (choose_tour_stops()) {
    measure_stops({patch_of(motion.agent().start, motion.layout())}, with_costs);
    known_steps_ = flood.steps();
  }
}

void Heuristic::extend_to(std::uint64_t steps) {
  if (steps > known_steps_ && !goal_table_) {
    flood_->extend_to(steps);
    know(steps);
  }
}

void Heuristic::know(std::uint64_t steps) {
  constexpr std::size_t work_for_a_tile = 32;
  known_steps_ = steps;
  const auto tiles = flood_->touched().subspan(known_tiles_);
  const auto more = static_cast<std::size_t>(
      std::ranges::partition_point(tiles, [&](TileIndex tile) { return flood_->distance(tile) <= steps; }) -
      tiles.begin());
  known_tiles_ += more;
  meter_->spend(motion_->has_layers() ? 0 : more * work_for_a_tile);
}

/// False if a stop is cut off, or the keys that can be had do not open the way.
bool Heuristic::choose_tour_stops() {
  if (motion_->collect().size() > most_tour_stops) {
    flood_->start(motion_->flood_area(FloodArea::Kind::forward), {patch_of(motion_->agent().start, motion_->layout())},
                  *meter_);
    flood_->extend_to(UINT64_MAX);
    if (!std::ranges::all_of(motion_->collect(), [this](const TileSet& stop) { return flood_->has_reached(stop); })) {
      return false;
    }
  }
  for (std::size_t i = 0; i < std::min(motion_->collect().size(), most_tour_stops); ++i) {
    tour_stops_.push_back({&motion_->agent().collect[i], &motion_->collect()[i], {.collected = std::uint64_t{1} << i}});
  }
  if (!motion_->keys().empty()) {
    Locks locks(*motion_, motion_->agent().start_tick, *flood_, *meter_);
    if (locks.keys() != 0 && !locks.can_finish_without(0)) {
      shortcuts_->count(Shortcut::locked_out);
      return false;
    }
    for (KeySet rest = locks.keys(); rest != 0 && tour_stops_.size() < most_tour_stops; rest &= rest - 1) {
      if (const int key = std::countr_zero(rest); !locks.can_finish_without(KeySet{1} << key)) {
        tour_stops_.push_back({&motion_->dangers().keys()[key], &motion_->keys()[key], {.keys = KeySet{1} << key}});
      }
    }
  }
  if (has_tour()) {
    shortcuts_->count(Shortcut::tour);
  }
  return true;
}

/// Floods until it has the distance to `target` from each origin.
std::vector<WideTick> Heuristic::flood_from(const TileSet& target, const Origins& origins) {
  std::vector<WideTick> distances(origins.size(), no_way);
  flood_->start(motion_->flood_area(FloodArea::Kind::backward), target, *meter_);
  for (std::size_t left = origins.size();; flood_->step()) {
    for (std::size_t i = 0; i < origins.size(); ++i) {
      if (distances[i] == no_way && flood_->has_reached(*origins[i])) {
        distances[i] = flood_->steps();
        --left;
      }
    }
    if (left == 0 || flood_->finished()) {
      return distances;
    }
  }
}

Heuristic::Table Heuristic::blank_table() {
  memory_.add(motion_->layout().size() * sizeof(std::uint32_t));
  meter_->spend(motion_->layout().size() / 16);
  return {std::vector<std::uint32_t>(motion_->layout().size())};
}

void Heuristic::copy_flood(Table& table) {
  constexpr std::uint32_t room_for_detours = 32;
  flood_->extend_to(flood_->steps() + room_for_detours);
  table.beyond = flood_->finished() ? no_way : WideTick{flood_->steps()} + 1;
  for (const TileIndex tile : flood_->touched()) {
    table.entered[tile] = *flood_->distance(tile) + 1;
  }
}

void Heuristic::measure_stops(const TileSet& start, const Measure& with_costs) {
  const bool counts_costs = !motion_->has_unit_costs() && tour_stops_.size() > 1;
  const auto measure = [&](const Cells& place, const TileSet& cells, const Origins& origins, Table& table) {
    table = blank_table();
    if (counts_costs) {
      return with_costs(place, origins, table);
    }
    std::vector<WideTick> distances = flood_from(cells, origins);
    copy_flood(table);
    return distances;
  };

  // The tour stops, then the start, then the last stop of `via`.
  Origins origins;
  for (const TourStop& stop : tour_stops_) {
    origins.push_back(stop.cells);
  }
  origins.push_back(&start);
  std::vector<std::vector<WideTick>> to_stop;
  to_stop.reserve(tour_stops_.size());
  for (TourStop& stop : tour_stops_) {
    to_stop.push_back(measure(*stop.place, *stop.cells, origins, stop.table));
  }

  std::vector<WideTick> legs;
  const TileSet* from = &start;
  for (const TileSet& stop : motion_->via()) {
    const Cells& place = motion_->agent().via[legs.size()];
    legs.push_back(measure(place, stop, {std::exchange(from, &stop)}, via_legs_.emplace_back().table)[0]);
  }
  origins.resize(has_tour() ? origins.size() : 0);
  origins.push_back(from);
  const std::vector<WideTick> to_goal = counts_costs
                                            ? measure(motion_->agent().goal, {}, origins, goal_table_.emplace(Table{}))
                                            : flood_from(motion_->goal().cells(), origins);

  WideTick steps = distance_ = to_goal.back();
  for (std::size_t stop = legs.size(); stop-- > 0;) {
    via_legs_[stop].onward = distance_ + steps_within(motion_->agent().speed, motion_->dwell(stop));
    distance_ = via_legs_[stop].onward + legs[stop];
    steps += legs[stop];
  }
  if (has_tour()) {
    plan_tours(to_stop, to_goal);
    const std::size_t count = tour_stops_.size();
    const WideTick tour = shortest_tour((std::size_t{1} << count) - 1, [&](int i) { return to_stop[i][count]; });
    distance_ = std::max(distance_, tour);
    steps = std::max(steps, tour);
  }
  steps_ = narrowed(steps);
}

template <class ToStop>
WideTick Heuristic::shortest_tour(std::size_t left, ToStop to_stop) const {
  WideTick shortest = no_way;
  for (std::size_t rest = left; rest != 0; rest &= rest - 1) {
    const int first = std::countr_zero(rest);
    if (const Tick onward = tours_[left * tour_stops_.size() + first]; onward != forever) {
      shortest = std::min(shortest, to_stop(first) + onward);
    }
  }
  return shortest;
}

/// By Held and Karp's recurrence.
void Heuristic::plan_tours(const std::vector<std::vector<WideTick>>& to_stop, std::span<const WideTick> to_goal) {
  const std::size_t count = tour_stops_.size();
  memory_.add((count << count) * sizeof(Tick));
  tours_.resize(count << count);
  for (std::size_t stops = 1; stops < std::size_t{1} << count; ++stops) {
    for (std::size_t rest = stops; rest != 0; rest &= rest - 1) {
      const int first = std::countr_zero(rest);
      const std::size_t others = stops & ~(std::size_t{1} << first);
      tours_[stops * count + first] =
          narrowed(others == 0 ? to_goal[first] : shortest_tour(others, [&](int i) { return to_stop[i][first]; }));
    }
    meter_->spend(count);
  }
}

WideTick Heuristic::by_stops(const Layer& layer, TileIndex tile) const {
  const WideTick in_order = layer.stage < via_legs_.size()
                                ? via_legs_[layer.stage].table.at(tile) + via_legs_[layer.stage].onward
                            : goal_table_ ? goal_table_->at(tile)
                                          : to_goal(tile);
  std::size_t left = 0;
  for (std::size_t i = 0; i < tour_stops_.size(); ++i) {
    left |= std::size_t{!layer.covers(tour_stops_[i].gives)} << i;
  }
  return left == 0 ? in_order
                   : std::max(in_order, shortest_tour(left, [&](int i) { return tour_stops_[i].table.at(tile); }));
}

}  // namespace sidestep
