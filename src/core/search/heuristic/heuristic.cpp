#include "core/search/heuristic/heuristic.hpp"

namespace sidestep {

/// Beyond what any speed can cover.
constexpr WideTick out_of_reach = WideTick{1} << 100U;

Heuristic::Heuristic(const Motion& motion, Flood& flood, GoalFloods& goal_floods, const MeasureEffort& measure_effort,
                     Shortcuts& shortcuts, Meter& meter)
    : motion_(&motion), flood_(&flood), meter_(&meter), flood_meter_(meter.budget()), memory_(meter.budget()) {
  if (!motion.has_layers()) {
    flood_ = &goal_floods.from_goal(motion, shortcuts, flood_meter_);
    const auto steps = flood_->extend_to(motion.agent().start);
    distance_ = steps_ = steps ? *steps : no_distance;
    const std::uint64_t spent_before = meter.spent();
    know(steps.value_or(UINT32_MAX));
    // The tally of work takes what the flood has really done in place of that charge.
    shortcuts.work += flood_meter_.spent() - (meter.spent() - spent_before);
    return;
  }
  if (motion.collect().size() > StopGraph::most_choices && !reaches_every_stop()) {
    steps_ = no_distance;
    return;
  }
  if (motion.choices() > 0 && shortcuts.is_on(Shortcut::stop_graph)) {
    shortcuts.count(Shortcut::stop_graph);
    tour_ = std::make_unique<Tour>(motion, flood, measure_effort, meter);
    distance_ = steps_ = tour_->distance();
  }
  if (has_way() && (!tour_ || !motion.via().empty())) {
    measure_via();
    known_steps_ = flood.steps();
  }
}

void Heuristic::extend_to(std::uint64_t steps) {
  if (steps > known_steps_ && has_goal_flood()) {
    flood_->extend_to(steps);
    know(steps);
  }
}

void Heuristic::know(std::uint64_t steps) {
  known_steps_ = steps;
  const auto tiles = flood_->touched().subspan(known_tiles_);
  const auto more = static_cast<std::size_t>(
      std::ranges::partition_point(tiles, [&](TileIndex tile) { return flood_->distance(tile) <= steps; }) -
      tiles.begin());
  known_tiles_ += more;
  meter_->spend(motion_->has_layers() ? 0 : more * work_for_a_flooded_tile);
}

bool Heuristic::reaches_every_stop() {
  flood_->start(motion_->flood_area(FloodArea::Kind::forward), {patch_of(motion_->agent().start, motion_->layout())},
                *meter_);
  flood_->extend_to(UINT64_MAX);
  return std::ranges::all_of(motion_->collect(), [this](const TileSet& stop) { return flood_->has_reached(stop); });
}

std::int64_t Heuristic::steps_between(const TileSet& origin, const TileSet& target) {
  flood_->start(motion_->flood_area(FloodArea::Kind::backward), target, *meter_);
  while (!flood_->has_reached(origin) && !flood_->finished()) {
    flood_->step();
  }
  return flood_->has_reached(origin) ? flood_->steps() : no_distance;
}

void Heuristic::measure_via() {
  const TileSet start{patch_of(motion_->agent().start, motion_->layout())};
  const TileSet* from = &start;
  std::vector<std::int64_t> legs;
  for (const TileSet& stop : motion_->via()) {
    legs.push_back(steps_between(*std::exchange(from, &stop), stop));
    via_legs_.push_back({DistanceTable::blank(motion_->layout(), memory_, *meter_)});
    via_legs_.back().table.fill(*flood_);
  }
  WideTick steps = steps_between(*from, motion_->goal().cells());
  WideTick distance = steps;
  for (std::size_t stop = legs.size(); stop-- > 0;) {
    via_legs_[stop].onward = distance + steps_within(motion_->agent().speed, motion_->dwell(stop));
    distance = via_legs_[stop].onward + legs[stop];
    steps += legs[stop];
  }
  distance_ = std::max(distance_, distance);
  steps_ = std::max(steps_, narrowed(steps));
}

WideTick Heuristic::by_stops(const Inventory& held, TileIndex tile, WideTick limit) const {
  const auto widened = [](std::int64_t distance) { return distance >= no_distance ? out_of_reach : distance; };
  const WideTick in_order = held.stage < via_legs_.size()
                                ? widened(via_legs_[held.stage].table.at(tile)) + via_legs_[held.stage].onward
                            : has_goal_flood() ? to_goal(tile)
                                               : 0;
  return !tour_ || in_order > limit
             ? in_order
             : std::max(in_order, widened(tour_->distance(held, tile, std::min(narrowed(limit), no_distance - 1))));
}

}  // namespace sidestep
