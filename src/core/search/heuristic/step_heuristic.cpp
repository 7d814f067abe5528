#include "core/search/heuristic/step_heuristic.hpp"

#include "base/pointers.hpp"

namespace sidestep {

std::optional<StepHeuristic::Steps> StepHeuristic::start(const Motion& motion, bool is_exact, Shortcuts& shortcuts,
                                                         Meter& meter) {
  is_exact_ = is_exact;
  if (is_exact_) {
    exact_.start(motion, shortcuts, meter);
    const std::int64_t effort = exact_.from(motion.layout().place_of(motion.agent().start));
    return effort == GoalEfforts::no_way ? std::nullopt : std::optional{Steps{exact_.in_units(effort), 0}};
  }
  ground_ = &motion.ground();
  const Gait gait = gait_of(motion.agent());
  const auto straight = static_cast<std::int64_t>(motion.step_cost(0, 0));
  // Between two walls, a diagonal step has no pair of straight ones to stand for it.
  const Effort diagonal =
      gait.diagonal && gait.corners != Corners::always ? motion.step_cost(0, motion.kind_of(4)) : straight;
  straight_weight_ = static_cast<std::int64_t>(std::min<Effort>(diagonal - straight, straight));
  any_weight_ = straight - straight_weight_;

  const std::shared_ptr<const Ground>& ground = motion.dangers().base().shared_ground();
  const TileSet& goal = motion.goal().cells();
  // Only a flood whose steps can be taken back tells the distance of a cell that it has passed.
  const bool is_kept = shortcuts.is_on(Shortcut::kept_flood) && motion.is_reversible() && kept_goal_ == goal &&
                       kept_gait_ == gait && (has_straight_ || straight_weight_ == 0) &&
                       have_one_owner(ground, kept_ground_);
  if (is_kept) {
    shortcuts.count(Shortcut::kept_flood);
  }
  kept_goal_.clear();
  Meter& flood_meter = flood_meter_.emplace(meter.budget());
  const auto steps_of_start = [&](Flood& flood, const Tile* open, Gait its_gait) {
    const FloodArea area{ground_, open, its_gait, FloodArea::Kind::undirected, true};
    is_kept ? flood.resume(area, flood_meter) : flood.start(area, goal, flood_meter);
    const auto steps = flood.extend_to(motion.agent().start);
    const auto is_as_near = [&](TileIndex tile) { return flood.distance(tile) <= steps.value_or(UINT32_MAX); };
    meter.spend(
        work_for_a_flooded_tile *
        static_cast<std::size_t>(std::ranges::partition_point(flood.touched(), is_as_near) - flood.touched().begin()));
    return steps;
  };
  const auto any = steps_of_start(any_, ground_->floor(), gait);
  if (!any) {
    return std::nullopt;
  }
  const Steps steps{*any, straight_weight_ == 0 ? 0 : steps_of_start(straight_, ground_->map_floor(), {}).value()};
  kept_ground_ = ground;
  kept_goal_ = goal;
  kept_gait_ = gait;
  has_straight_ = straight_weight_ != 0;
  return steps;
}

}  // namespace sidestep
