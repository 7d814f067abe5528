#include "core/search/heuristic/step_heuristic.hpp"

namespace sidestep {

std::optional<StepHeuristic::Steps> StepHeuristic::start(const Motion& motion, Meter& meter) {
  ground_ = &motion.ground();
  const Gait gait = gait_of(motion.agent());
  const auto straight = static_cast<std::int64_t>(motion.step_cost(0, 0));
  // Between two walls, a diagonal step has no pair of straight ones to stand for it.
  const Effort diagonal =
      gait.diagonal && gait.corners != Corners::always ? motion.step_cost(0, motion.kind_of(4)) : straight;
  straight_weight_ = static_cast<std::int64_t>(std::min<Effort>(diagonal - straight, straight));
  any_weight_ = straight - straight_weight_;

  const auto steps_of_start = [&](Flood& flood, const Tile* open, Gait its_gait) {
    flood.start({ground_, open, its_gait, FloodArea::Kind::undirected, true}, motion.goal().cells(), meter);
    return flood.extend_to(motion.agent().start);
  };
  const auto any = steps_of_start(any_, ground_->floor(), gait);
  if (!any) {
    return std::nullopt;
  }
  return Steps{*any, straight_weight_ == 0 ? 0 : steps_of_start(straight_, ground_->map_floor(), {}).value()};
}

}  // namespace sidestep
