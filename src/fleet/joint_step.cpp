#include "fleet/joint_step.hpp"

namespace sidestep {

/// A longer row of robots is not pushed, which keeps the stack small.
constexpr int most_pushed = 256;

JointStep::JointStep(JointSpace& space, Chance& chance, Meter& meter)
    : space_(&space),
      roadmap_(&space.roadmap()),
      chance_(&chance),
      meter_(&meter),
      memory_(meter.budget()),
      reach_(space.reach()),
      distances_(space.robot_count()),
      is_there_(space.robot_count()) {
  memory_.add(2 * roadmap_->cell_count() * sizeof(std::uint32_t));
  meter.spend(roadmap_->cell_count() / 16);
  there_now_.assign(roadmap_->cell_count(), nobody);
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
  tick_ = tick;
  next_.assign(poses.size(), undecided);
  status_.assign(poses.size(), Status::idle);
  movers_.clear();
  absent_.clear();
  moves_.clear();
  first_move_.assign(1, 0);
  for (std::uint32_t robot = 0; robot < poses.size(); ++robot) {
    space_->append_moves(robot, poses[robot], tick, moves_);
    first_move_.push_back(moves_.size());
    if (poses[robot].cell != nowhere) {
      there_now_[poses[robot].cell] = robot;
      distances_[robot] = &space_->distances(robot, poses[robot]);
    } else if (moves_.back() != nowhere || poses[robot].state != 0) {
      absent_.push_back(robot);
    }
  }
  // In a loop of their own, the many misses of the cache overlap.
  for (std::size_t robot = 0; robot < poses.size(); ++robot) {
    is_there_[robot] = poses[robot].cell != nowhere && distance(robot, poses[robot].cell) == 0 ? 1 : 0;
  }
  std::ranges::stable_sort(absent_, {},
                           [this](std::uint32_t robot) { return space_->driver(robot).agent().start_tick; });
  meter_->spend(16 + 8 * poses.size());
}

/// Tests at least all robots that are near enough to matter to one that ends the tick on the cell.
template <class Test>
bool JointStep::any_other_near(std::size_t robot, CellId cell, Test test) const {
  const auto fails = [&](std::uint32_t other) { return other != nobody && other != robot && test(other); };
  if (reach_ == 0) {
    return cell != nowhere && (fails(there_now_[cell]) || fails(there_next_[cell]));
  }
  if (cell == nowhere || !reach_ || *reach_ > 100 || *reach_ * *reach_ >= std::ssize(poses_)) {
    for (std::uint32_t other = 0; other < poses_.size(); ++other) {
      if (fails(other)) {
        return true;
      }
    }
    return false;
  }
  const Cell centre = roadmap_->cell_of(cell);
  const Grid& grid = roadmap_->ground().grid();
  const auto reach = static_cast<int>(*reach_);
  meter_->spend(static_cast<std::size_t>(reach) * reach / 2);
  const int left = std::max(centre.x - reach, 0);
  const int right = std::min(centre.x + reach, grid.width() - 1);
  for (int y = std::max(centre.y - reach, 0); y <= std::min(centre.y + reach, grid.height() - 1); ++y) {
    if (std::ranges::any_of(std::span{there_now_}.subspan(roadmap_->id_of({left, y}), right - left + 1), fails)) {
      return true;
    }
  }
  return std::ranges::any_of(absent_, fails);
}

bool JointStep::shares_or_swaps(std::size_t robot, CellId to) const {
  const CellId from = poses_[robot].cell;
  if (to == nowhere || there_next_[to] != nobody) {
    return to != nowhere;
  }
  if (from == nowhere || from == to || roadmap_->ground().rules().swaps == Swaps::allowed) {
    return false;
  }
  const auto moves = [this](CellId a, CellId b) { return there_now_[a] != nobody && next_[there_now_[a]] == b; };
  if (moves(to, from) || !space_->spacing().has_diagonals) {
    return moves(to, from);
  }
  const Cell a = roadmap_->cell_of(from);
  const Cell b = roadmap_->cell_of(to);
  const CellId side = roadmap_->id_of({a.x, b.y});
  const CellId other_side = roadmap_->id_of({b.x, a.y});
  return std::abs(a.x - b.x) == 1 && std::abs(a.y - b.y) == 1 && (moves(side, other_side) || moves(other_side, side));
}

/// Whether a robot would be in its way if those that have no move yet were to stand.
bool JointStep::is_blocked(std::size_t robot, CellId to) const {
  return to != poses_[robot].cell && any_other_near(robot, to, [&](std::uint32_t other) {
           return space_->is_in_way(other, place_of(other), move(robot, to));
         });
}

bool JointStep::collides(std::size_t robot, CellId to) {
  if (space_->pacing() == Pacing::in_turn) {
    return is_blocked(robot, to);
  }
  const CellId cell = to == nowhere ? poses_[robot].cell : to;
  const bool is_long_absent = cell == nowhere && poses_[robot].state == 0;
  return shares_or_swaps(robot, to) ||
         (!space_->spacing().is_none() && !is_long_absent && any_other_near(robot, cell, [&](std::uint32_t other) {
           return next_[other] != undecided && space_->come_too_near(move(robot, to), move(other, next_[other]), tick_);
         }));
}

bool JointStep::take(std::size_t robot, CellId to) {
  if (collides(robot, to)) {
    return false;
  }
  next_[robot] = to;
  if (to != nowhere) {
    there_next_[to] = static_cast<std::uint32_t>(robot);
  }
  return true;
}

bool JointStep::fix(std::size_t robot, CellId to) {
  const bool fits = take(robot, to);
  if (fits && to != nowhere && to != poses_[robot].cell) {
    movers_.push_back(static_cast<std::uint32_t>(robot));
  }
  return fits;
}

/// Takes a move, if the robot has it, that leaves those which have no move yet free to stand.
bool JointStep::take_freely(std::size_t robot, CellId to) {
  const auto would_hit = [&](std::uint32_t other) {
    const CellId cell = poses_[other].cell;
    return next_[other] == undecided &&
           (cell == to || space_->come_too_near(move(robot, to), move(other, cell), tick_));
  };
  const bool is_tested = space_->pacing() == Pacing::in_turn || space_->is_plain() || to == poses_[robot].cell;
  return can(robot, to) && (is_tested || !any_other_near(robot, to, would_hit)) && fix(robot, to);
}

bool JointStep::impose(std::uint32_t robot, CellId to) {
  if (next_[robot] != undecided) {
    return next_[robot] == to;
  }
  const bool asks = space_->pacing() == Pacing::in_turn && to != nowhere && poses_[robot].cell != nowhere;
  return asks ? ask(robot, to, 0) : fix(robot, to);
}

bool JointStep::complete(std::span<const std::uint32_t> order) {
  // Those without a choice go first, and then those that may appear.
  const auto take_only_move = [this](std::uint32_t robot) {
    return next_[robot] != undecided || moves_of(robot).size() != 1 || fix(robot, moves_of(robot)[0]);
  };
  const auto appear = [this](std::uint32_t robot) {
    const CellId start = moves_of(robot).back();
    return next_[robot] != undecided || (!is_blocked(robot, start) && take_freely(robot, start)) || fix(robot, nowhere);
  };
  const auto stand_or_choose = [this](std::uint32_t robot) {
    const CellId cell = poses_[robot].cell;
    return next_[robot] != undecided || (is_there_[robot] != 0 && take_freely(robot, cell)) ||
           choose(robot, nowhere, 0);
  };
  return std::ranges::all_of(order, take_only_move) && std::ranges::all_of(absent_, appear) &&
         std::ranges::all_of(order, stand_or_choose);
}

void JointStep::leave_the_rest() {
  for (std::size_t robot = 0; robot < poses_.size(); ++robot) {
    next_[robot] = next_[robot] == undecided ? moves_of(robot)[0] : next_[robot];
  }
}

/// How many of the robots beside it would want to go on to that cell.
int JointStep::hindrance(std::size_t robot, CellId to) const {
  const CellId from = poses_[robot].cell;
  int count = 0;
  space_->driver(robot).for_each_step(from, [&](CellId beside, Direction) {
    const std::uint32_t other = there_now_[beside];
    count += other != nobody && beside != to && distance(other, to) < distance(other, from) ? 1 : 0;
  });
  return count;
}

/// Appends to `ranked_` the cells that the robot might make for, the best first. If it is to make way, only those that
/// are farther from `avoided` than it is.
void JointStep::rank_moves(std::uint32_t robot, CellId avoided) {
  const CellId from = poses_[robot].cell;
  const auto apart = [&](CellId cell) {
    const Cell a = roadmap_->cell_of(cell);
    const Cell b = roadmap_->cell_of(avoided);
    return std::int64_t{a.x - b.x} * (a.x - b.x) + std::int64_t{a.y - b.y} * (a.y - b.y);
  };
  // With the clock, a step that it cannot take yet is worth waiting for.
  const bool may_wait_for_it = space_->pacing() == Pacing::exact && !space_->is_plain() && can(robot, from);
  const std::size_t first = ranked_.size();
  const auto rank = [&](CellId to, Direction) {
    if ((may_wait_for_it || can(robot, to)) && (avoided == nowhere || avoided == from || apart(to) > apart(from))) {
      const auto hindered = static_cast<std::uint64_t>(std::min(hindrance(robot, to), 127));
      ranked_.emplace_back(std::uint64_t{distance(robot, to)} << 32U | hindered << 24U | chance_->below(1U << 24U), to);
    }
  };
  if (avoided == nowhere) {
    rank(from, no_direction);
  }
  space_->driver(robot).for_each_step(from, rank);
  std::sort(ranked_.begin() + static_cast<std::ptrdiff_t>(first), ranked_.end());
  meter_->spend(12);
}

// NOLINTBEGIN(misc-no-recursion): bounded by most_pushed

/// Gives the robot its best move that it can clear. False if it has none.
bool JointStep::choose(std::uint32_t robot, CellId avoided, int depth) {
  const CellId from = poses_[robot].cell;
  const std::size_t first = ranked_.size();
  rank_moves(robot, avoided);
  const std::size_t end = ranked_.size();
  const auto own = ranked_.begin() + static_cast<std::ptrdiff_t>(first);
  const std::uint32_t follower = end > first ? robot_to_pass(robot, own->second) : nobody;
  if (follower != nobody) {
    std::reverse(own, ranked_.end());
  }
  for (std::size_t i = first; i < end && next_[robot] == undecided; ++i) {
    const CellId to = ranked_[i].second;
    const bool goes = space_->is_plain() ? push(robot, to, depth) : ask(robot, to, depth);
    if (goes && i == first && follower != nobody && depth == 0 && next_[follower] == undecided) {
      // If it cannot follow yet, it must at least not go elsewhere.
      (void)(take_freely(follower, from) || space_->is_plain() || take_freely(follower, poses_[follower].cell));
    }
  }
  ranked_.resize(first);
  return next_[robot] != undecided;
}

bool JointStep::push(std::uint32_t robot, CellId to, int depth) {
  const std::uint32_t other = there_now_[to];
  const bool pushes = other != nobody && other != robot && next_[other] == undecided;
  if ((pushes && (status_[other] == Status::stuck || depth == most_pushed)) || !take(robot, to)) {
    return false;
  }
  if (pushes && !choose(other, to, depth + 1)) {
    next_[robot] = undecided;
    there_next_[to] = nobody;
    status_[other] = take_freely(other, to) ? Status::idle : Status::stuck;
    return false;
  }
  if (to != poses_[robot].cell) {
    movers_.push_back(robot);
  }
  return true;
}

bool JointStep::ask(std::uint32_t robot, CellId to, int depth) {
  const CellId from = poses_[robot].cell;
  if (to == from) {
    return take_freely(robot, to);
  }
  const auto is_in_way = [&](std::uint32_t other) {
    return space_->is_in_way(other, place_of(other), move(robot, to));
  };
  const auto is_fixed = [&](std::uint32_t other) {
    return (next_[other] != undecided || status_[other] != Status::idle || depth == most_pushed) && is_in_way(other);
  };
  const auto stays = [&](std::uint32_t other) {
    return next_[other] == undecided && is_in_way(other) && !make_way(other, to, depth + 1);
  };
  status_[robot] = Status::choosing;
  const bool is_cleared = !any_other_near(robot, to, is_fixed) && !any_other_near(robot, to, stays);
  status_[robot] = Status::idle;
  return is_cleared && (take_freely(robot, to) || take_freely(robot, from));
}

/// False if the robot cannot set about getting farther from the cell.
bool JointStep::make_way(std::uint32_t robot, CellId avoided, int depth) {
  if (status_[robot] != Status::idle) {
    return false;
  }
  if (choose(robot, avoided, depth)) {
    return true;
  }
  status_[robot] = take_freely(robot, poses_[robot].cell) ? Status::idle : Status::stuck;
  return false;
}

// NOLINTEND(misc-no-recursion)

JointStep::Onward JointStep::onward(std::size_t robot, CellId behind, CellId ahead) const {
  Onward onward;
  space_->driver(robot).for_each_step(ahead, [&](CellId cell, Direction) {
    int exits = 2;
    if (const std::uint32_t other = there_now_[cell]; other != nobody && is_there_[other] != 0) {
      exits = 0;
      space_->driver(robot).for_each_step(cell, [&exits](CellId, Direction) { ++exits; });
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
  for (std::size_t left = roadmap_->cell_count(), first = behind; ahead != first && left > 0; --left) {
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
  if (best == from || space_->may_swap()) {
    return nobody;
  }
  std::uint32_t found = there_now_[best];
  if (found == nobody || next_[found] != undecided || status_[found] == Status::choosing ||
      !must_pass(robot, found, from, best)) {
    found = nobody;
    space_->driver(robot).for_each_step(from, [&](CellId beside, Direction) {
      const std::uint32_t other = there_now_[beside];
      found =
          found == nobody && other != nobody && beside != best && must_pass(other, robot, from, best) ? other : found;
    });
  }
  return found != nobody && can_pass(robot, best, from) ? found : nobody;
}

}  // namespace sidestep
