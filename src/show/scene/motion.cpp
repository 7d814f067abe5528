#include "show/scene/motion.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace sidestep::render {
namespace {

std::span<const Pose> poses_after(std::span<const Pose> poses, double time) {
  return {std::ranges::partition_point(poses, [&](const Pose& pose) { return pose.time <= time; }), poses.end()};
}

void add_within(std::size_t most, std::vector<Pose>& motion, double time, Place place) {
  if (motion.size() >= most) {
    throw LimitReached(Limit::memory);
  }
  const bool jump = !motion.empty() && time <= motion.back().time;
  motion.push_back({jump ? motion.back().time : time, place, 0, jump});
}

std::vector<Pose> along_route(const Mover& mover, const Route& route, TimeAxis::Span span, std::size_t most) {
  const auto time_of = [&](WideTick step) {
    return in_ticks(end_of_tick(mover.start) + time_of_effort(mover.speed, step - mover.phase));
  };
  const auto last = static_cast<double>(span.last);
  std::vector<Pose> motion;
  WideTick step = steps_made(mover, std::max(span.first, mover.start));
  for (std::optional<Cell> cell = route.place_after(step); cell;) {
    add_within(most, motion, time_of(step), *cell);
    const std::optional<WideTick> next = route.next_visit_after(step);
    if (!next || motion.back().time > last) {
      add_within(most, motion, last, *cell);
      break;
    }
    const std::optional<Cell> to = route.place_after(*next);
    if (!to) {  // It is there through the last tick that it ends there.
      const auto seen = static_cast<double>(tick_of_step(mover, *next) - 1);
      add_within(most, motion, std::max(time_of(*next - 1), seen), *cell);
    } else if (const WideTick leaves = *next - (is_jump(*cell, *to) ? 0 : 1); leaves > step) {
      add_within(most, motion, time_of(leaves), *cell);
    }
    step = *next;
    cell = to;
  }
  return motion;
}

std::vector<Pose> along_path(const Mover& mover, TimeAxis::Span span, std::size_t most) {
  const std::vector<PathPoint>& path = mover.path;
  const auto first = static_cast<double>(span.first);
  const auto last = static_cast<double>(span.last);
  const double turn = path.back().time;
  const std::size_t ways = mover.ending == Ending::bounce ? 2 : mover.ending == Ending::loop ? 1 : 0;
  const double lap = static_cast<double>(ways) * (turn - path.front().time);
  const double begun = lap > 0 ? std::max(std::floor((first - path.front().time) / lap), 0.0) : 0;
  const std::size_t in_lap = std::max<std::size_t>(ways, 1) * path.size();
  // Counted from the start of the lap that is under way.
  const auto point_at = [&](std::size_t index) {
    const std::size_t laps = index / in_lap;
    const std::size_t within = index % in_lap;
    PathPoint point = path[within < path.size() ? within : in_lap - 1 - within];
    point.time =
        (within < path.size() ? point.time : 2 * turn - point.time) + (begun + static_cast<double>(laps)) * lap;
    return point;
  };
  // The last point before the span, or else the first.
  std::size_t index = 0;
  for (std::size_t stride = std::bit_floor(in_lap); stride > 0; stride /= 2) {
    index += index + stride < in_lap && point_at(index + stride).time < first ? stride : 0;
  }
  std::vector<Pose> motion;
  for (; motion.empty() || (motion.back().time <= last && (lap > 0 || index < path.size())); ++index) {
    const PathPoint point = point_at(index);
    add_within(most, motion, point.time, {point.x, point.y});
  }
  if (mover.ending != Ending::vanish) {
    add_within(most, motion, last, motion.back().place);
  }
  return motion;
}

}  // namespace

void add_pose(std::vector<Pose>& poses, Pose pose) {
  if (poses.size() >= 2) {
    const Pose before = poses[poses.size() - 2];
    const Pose corner = poses.back();
    const double first = corner.time - before.time;
    const double second = pose.time - corner.time;
    const auto even = [&](double a, double b, double c) { return std::abs((b - a) * second - (c - b) * first) < 1e-9; };
    if (first > 0 && second > 0 && even(before.place.x, corner.place.x, pose.place.x) &&
        even(before.place.y, corner.place.y, pose.place.y) && even(before.facing, corner.facing, pose.facing)) {
      poses.pop_back();
    }
  }
  poses.push_back(pose);
}

std::optional<Pose> pose_at(std::span<const Pose> poses, double time) {
  if (poses.empty() || time < poses.front().time || time > poses.back().time) {
    return std::nullopt;
  }
  const std::span<const Pose> later = poses_after(poses, time);
  const Pose from = poses[poses.size() - later.size() - 1];
  const Pose to = later.empty() ? from : later.front();
  const double share = later.empty() ? 0 : (time - from.time) / (to.time - from.time);
  return Pose{time,
              {std::lerp(from.place.x, to.place.x, share), std::lerp(from.place.y, to.place.y, share)},
              std::lerp(from.facing, to.facing, share)};
}

std::vector<Pose> motion_of(std::span<const TrajectoryRow> trajectory) {
  std::vector<Pose> motion;
  Cell cell{};
  for (const TrajectoryRow& row : trajectory) {
    const double before = motion.empty() ? 0 : motion.back().facing;
    if (!motion.empty() && is_jump(cell, row.cell)) {
      const double halfway = (motion.back().time + row.time) / 2;
      add_pose(motion, {halfway, cell, before});
      add_pose(motion, {halfway, row.cell, before, true});
    }
    if (!motion.empty() && row.cell != cell) {
      add_pose(motion, {row.time, row.cell, before});  // It does not turn while it drives.
    }
    const double facing = std::round(row.facing * 180 / std::numbers::pi);
    if (const double turn = std::remainder(facing - before, 360); motion.empty() || row.cell == cell || turn != 0) {
      add_pose(motion, {row.time, row.cell, before + turn});
    }
    cell = row.cell;
  }
  return motion;
}

std::vector<Pose> motion_of(const Mover& mover, const Route& route, TimeAxis::Span span, std::size_t most) {
  return mover.path.empty() ? along_route(mover, route, span, most) : along_path(mover, span, most);
}

void add_span(std::vector<Pose>& poses, std::span<const Pose> motion, TimeAxis::Span span) {
  if (motion.empty()) {
    return;
  }
  const auto first = static_cast<double>(span.first);
  const double begin = std::max(first, motion.front().time);
  const double end = std::min(static_cast<double>(span.last), motion.back().time);
  const std::optional<Pose> opening = pose_at(motion, begin);
  const std::optional<Pose> closing = pose_at(motion, end);
  if (begin > end || !opening || !closing) {
    return;
  }
  if (!poses.empty()) {
    // Nothing moves across a skipped wait.
    const Pose left = poses.back();
    add_pose(poses, {span.frame - frame_lead, left.place, left.facing});
    add_pose(poses, {span.frame - frame_lead, opening->place, opening->facing, true});
  }
  const auto add = [&](Pose pose) {
    pose.time = span.frame + (pose.time - first);
    add_pose(poses, pose);
  };
  add(*opening);
  const std::span<const Pose> later = poses_after(motion, begin);
  std::for_each(later.begin(), later.end() - std::ssize(poses_after(motion, end)), add);
  add(*closing);
}

}  // namespace sidestep::render
