#include "fleet/joint_step.hpp"

namespace sidestep {

/// A longer row of robots is not pushed, which keeps the stack small.
constexpr int most_pushed = 512;

JointStep::JointStep(JointSpace& space, Chance& chance, Meter& meter)
    : space_(&space), chance_(&chance), meter_(&meter), memory_(meter.budget()), distances_(space.robot_count()) {
  memory_.add(2 * space.cell_count() * sizeof(std::uint32_t));
  there_now_.assign(space.cell_count(), nobody);
  there_next_ = there_now_;
}

void JointStep::begin(std::span<const Pose> poses, Tick tick) {
  for (std::size_t robot = 0; robot < poses_.size(); ++robot) {
    if (poses_[robot].cell != nowhere) {
      there_now_[poses_[robot].cell] = nobody;
    }
    if (next_[robot] < undecided) {
      there_next_[next_[robot]] = nobody;
    }
  }
  poses_ = poses;
  next_.assign(poses.size(), undecided);
  stuck_.assign(poses.size(), false);
  moves_.clear();
  first_move_.assign(1, 0);
  for (std::uint32_t robot = 0; robot < poses.size(); ++robot) {
    if (poses[robot].cell != nowhere) {
      there_now_[poses[robot].cell] = robot;
    }
    space_->append_moves(robot, poses[robot], tick, moves_);
    first_move_.push_back(moves_.size());
    distances_[robot] = space_->distances(robot, poses[robot]);
  }
  meter_->spend(16 + 16 * poses.size());
}

bool JointStep::collides(std::size_t robot, CellId to) const {
  const CellId from = poses_[robot].cell;
  if (to == nowhere || there_next_[to] != nobody) {
    return to != nowhere;
  }
  if (from == nowhere || from == to || space_->swaps() == Swaps::allowed) {
    return false;
  }
  const auto moves = [this](CellId a, CellId b) { return there_now_[a] != nobody && next_[there_now_[a]] == b; };
  if (moves(to, from)) {
    return true;
  }
  const Cell a = space_->cell_of(from);
  const Cell b = space_->cell_of(to);
  const CellId side = space_->id_of({a.x, b.y});
  const CellId other_side = space_->id_of({b.x, a.y});
  return std::abs(a.x - b.x) == 1 && std::abs(a.y - b.y) == 1 && (moves(side, other_side) || moves(other_side, side));
}

void JointStep::take(std::size_t robot, CellId to) {
  next_[robot] = to;
  if (to != nowhere) {
    there_next_[to] = static_cast<std::uint32_t>(robot);
  }
}

bool JointStep::fix(std::size_t robot, CellId to) {
  if (collides(robot, to)) {
    return false;
  }
  take(robot, to);
  return true;
}

bool JointStep::complete(std::span<const std::uint32_t> order) {
  // Those without a choice go first.
  return std::ranges::all_of(order,
                             [this](std::uint32_t robot) {
                               return next_[robot] != undecided || moves_of(robot).size() != 1 ||
                                      fix(robot, moves_of(robot)[0]);
                             }) &&
         std::ranges::all_of(order,
                             [this](std::uint32_t robot) { return next_[robot] != undecided || choose(robot, 0); });
}

/// How many of the robots beside it would want to go on to that cell.
int JointStep::hindrance(std::size_t robot, CellId to) const {
  const CellId from = poses_[robot].cell;
  int count = 0;
  space_->for_each_step(robot, from, [&](CellId beside) {
    const std::uint32_t other = there_now_[beside];
    count += other != nobody && beside != to && distance(other, to) < distance(other, from) ? 1 : 0;
  });
  return count;
}

/// Gives the robot its best move that it can clear by pushing. False if it has none.
bool JointStep::choose(std::uint32_t robot, int depth) {  // NOLINT(misc-no-recursion): bounded by most_pushed
  const CellId from = poses_[robot].cell;
  const std::size_t first = ranked_.size();
  for (const CellId to : moves_of(robot)) {
    const auto hindered = static_cast<std::uint64_t>(std::min(hindrance(robot, to), 255));
    ranked_.emplace_back(std::uint64_t{distance(robot, to)} << 32U | hindered << 24U | chance_->below(1U << 24U), to);
  }
  const std::size_t end = ranked_.size();
  const auto own = ranked_.begin() + static_cast<std::ptrdiff_t>(first);
  std::sort(own, ranked_.end());
  const std::uint32_t follower = end > first ? robot_to_pass(robot, own->second) : nobody;
  if (follower != nobody) {
    std::reverse(own, ranked_.end());
  }

  for (std::size_t i = first; i < end && next_[robot] == undecided; ++i) {
    const CellId to = ranked_[i].second;
    const std::uint32_t other = there_now_[to];
    const bool pushes = other != nobody && other != robot && next_[other] == undecided;
    if ((pushes && (stuck_[other] || depth == most_pushed)) || !fix(robot, to)) {
      continue;
    }
    if (pushes && !choose(other, depth + 1)) {
      next_[robot] = undecided;
      there_next_[to] = nobody;
      stuck_[other] = std::ranges::find(moves_of(other), to) == moves_of(other).end() || !fix(other, to);
    } else if (i == first && follower != nobody && next_[follower] == undecided &&
               std::ranges::find(moves_of(follower), from) != moves_of(follower).end()) {
      (void)fix(follower, from);
    }
  }
  ranked_.resize(first);
  return next_[robot] != undecided;
}

JointStep::Onward JointStep::onward(std::size_t robot, CellId behind, CellId ahead) const {
  Onward onward;
  space_->for_each_step(robot, ahead, [&](CellId cell) {
    int exits = 2;
    if (const std::uint32_t other = there_now_[cell]; other != nobody && distance(other, cell) == 0) {
      exits = 0;
      space_->for_each_step(robot, cell, [&exits](CellId) { ++exits; });
    }
    onward = cell == behind || exits == 1 ? onward : Onward{onward.count + 1, cell};
  });
  meter_->spend(2);
  return onward;
}

/// Whether pushing the robot `ahead` along its corridor would end with the two still in each other's way.
bool JointStep::must_pass(std::size_t pusher, std::size_t pushed, CellId behind, CellId ahead) const {
  while (distance(pusher, ahead) < distance(pusher, behind)) {
    const Onward next = onward(pusher, behind, ahead);
    if (next.count > 1) {
      return false;
    }
    if (next.count == 0) {
      break;
    }
    behind = std::exchange(ahead, next.cell);
  }
  return distance(pushed, behind) < distance(pushed, ahead) &&
         (distance(pusher, behind) == 0 || distance(pusher, ahead) < distance(pusher, behind));
}

/// Whether the corridor from `behind` through `ahead` comes to a fork.
bool JointStep::can_pass(std::size_t robot, CellId behind, CellId ahead) const {
  // One-way cells can lead into a loop that the first cell is no part of.
  for (std::size_t left = space_->cell_count(), first = behind; ahead != first && left > 0; --left) {
    const Onward next = onward(robot, behind, ahead);
    if (next.count != 1) {
      return next.count > 1;
    }
    behind = std::exchange(ahead, next.cell);
  }
  return false;
}

/// The robot for which this one should back away to a fork, drawing it along, so that they can pass there.
std::uint32_t JointStep::robot_to_pass(std::uint32_t robot, CellId best) const {
  const CellId from = poses_[robot].cell;
  if (best == from || space_->swaps() == Swaps::allowed) {
    return nobody;
  }
  std::uint32_t found = there_now_[best];
  if (found == nobody || next_[found] != undecided || !must_pass(robot, found, from, best)) {
    found = nobody;
    space_->for_each_step(robot, from, [&](CellId beside) {
      const std::uint32_t other = there_now_[beside];
      found =
          found == nobody && other != nobody && beside != best && must_pass(other, robot, from, best) ? other : found;
    });
  }
  return found != nobody && can_pass(robot, best, from) ? found : nobody;
}

}  // namespace sidestep
