#include "reference/robot_rule.hpp"

#include <algorithm>
#include <cmath>

namespace sidestep::reference {
namespace {

Tick divided_up(Tick a, Tick b) { return (a + b - 1) / b; }

/// The most ticks by which a step can begin before its own tick does.
Tick ticks_early(Speed speed) { return divided_up(speed.ticks() - 1, speed.steps()); }

/// The most ticks by which it can end after its own, if it is begun with the last part of that tick's effort.
Tick ticks_late(Speed speed, Effort cost, Effort parts) {
  return divided_up(divided_up(cost - 1, parts) * speed.ticks(), speed.steps());
}

bool goes_diagonally(const Mover& mover) {
  const std::vector<Cell> lap = lap_of(mover);
  for (Tick step = 0; step < std::ssize(lap); ++step) {
    const Cell next = place_at(mover, lap, step + 1).value_or(lap[step]);
    if (std::abs(next.x - lap[step].x) == 1 && std::abs(next.y - lap[step].y) == 1) {
      return true;
    }
  }
  return false;
}

/// How far a path can be from the centre of a cell that it is in.
double stray_from_centres(const std::vector<PathPoint>& path) {
  double most = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const PathPoint next = path[std::min(i + 1, path.size() - 1)];
    const auto along = [](double a, double b) {
      return std::min(0.5, std::max(std::abs(a - std::round(a)), std::abs(b - std::round(a))));
    };
    most = std::max(most, std::hypot(along(path[i].x, next.x), along(path[i].y, next.y)));
  }
  return most;
}

Scenario with_grown_mover(const Scenario& whole, Mover mover, const Agent& robot) {
  const bool diagonal = mover.path.empty() && goes_diagonally(mover);
  const double touching = std::max(*robot.radius + mover.radius + stray_from_centres(mover.path), 1e-6) - 1e-7;
  const double grown = diagonal || robot.moves == 8 ? std::sqrt(touching * touching + 0.5) : touching;
  mover.radius = std::max({mover.radius, grown, diagonal && robot.moves == 8 ? 1.0 : 0.0});
  mover.until = {};
  mover.while_ = mover.unless = {};
  Scenario alone{
      .grid = whole.grid, .hazards = {mover}, .terrain = whole.terrain, .gates = whole.gates, .floors = whole.floors};
  for (Gate& gate : alone.gates) {
    gate = {.cells = gate.cells, .shut = {}, .opaque = gate.opaque};
  }
  return alone;
}

}  // namespace

RobotRule::GrownMover::GrownMover(const Scenario& whole, const Mover& mover, const Agent& robot)
    : scenario(with_grown_mover(whole, mover, robot)),
      dangers(scenario),
      widened(dangers, {.clearance = robot.clearance}),
      behind(mover.path.empty() ? 1 : 0),
      ahead(mover.path.empty() ? ticks_early(mover.speed) : 0) {}

RobotRule::RobotRule(const Dangers& dangers, Agent robot)
    : ground_(&dangers.ground()),
      robot_(std::move(robot)),
      cycle_(dangers.cycle()),
      behind_(robot_.margin + ticks_early(robot_.speed)),
      squares_(deadly_squares_of(dangers.scenario(), *ground_)) {
  for (const DeadlySquares& squares : squares_) {
    cycle_.settled = std::max(cycle_.settled, squares.settled());
  }
  cycle_.settled += behind_ + 1;
  for (const Hazard& hazard : dangers.scenario().hazards) {
    if (const auto* mover = std::get_if<Mover>(&hazard)) {
      movers_.push_back(std::make_unique<GrownMover>(dangers.scenario(), *mover, robot_));
      movers_.back()->lifters = ground_->lifters_of(*mover);
    }
  }
  const std::vector<Room> rooms = rooms_of(dangers.scenario());
  const Effort parts = ground_->parts(robot_);
  for (const Cell cell : ground_->floor()) {
    add_hold({cell, cell, deadly_bit, 1 + ticks_late(robot_.speed, parts, parts)}, rooms);
    ground_->for_each_step(robot_, cell, [&](Cell to, Effort cost) {
      if (touch(cell, to)) {
        add_hold({cell, to, swap_bit(cell, to), ticks_late(robot_.speed, cost, parts)}, rooms);
      }
    });
  }
}

void RobotRule::add_hold(Hold hold, const std::vector<Room>& rooms) {
  const Spot from = spot_of(hold.from);
  const Spot to = spot_of(hold.to);
  hold.ahead += robot_.margin;
  hold.scrapes = !room_of(rooms, hold.to).lets_pass(from, to, *robot_.radius);
  for (const DeadlySquares& squares : squares_) {
    std::vector<Interval>& spells = hold.spells.emplace_back();
    for (const auto [cell, ticks] : squares.cells) {
      if (sweeps(from, to, *robot_.radius + (squares.is_gate ? 0 : robot_.clearance), block_of(cell)) &&
          ground_->may_reach(hold.to, cell) && std::ranges::count(spells, ticks) == 0) {
        spells.push_back(ticks);
      }
    }
  }
  holds_.push_back(std::move(hold));
}

bool RobotRule::forbids(const Hold& hold, Keys keys, Tick tick) {
  // An edit stops only the margin from looking back.
  const Tick first_counted = std::max(tick, ground_->scenario().since + robot_.margin) - behind_;
  for (std::size_t i = 0; i < squares_.size(); ++i) {
    for (const auto [first, last] : hold.spells[i]) {
      for (Tick t = std::max(first_counted, first); t <= std::min(tick + hold.ahead, last); ++t) {
        if ((squares_[i].lifters & keys) == 0 && squares_[i].in_timetable(t)) {
          return true;
        }
      }
    }
  }
  for (const auto& mover : movers_) {
    for (Tick t = std::max<Tick>(first_counted - mover->behind, 0); t <= tick + hold.ahead + mover->ahead; ++t) {
      if ((mover->lifters & keys) == 0 && mover->widened.deadly(0, hold.from, t)) {
        return true;
      }
    }
  }
  return hold.scrapes;
}

const Table& RobotRule::table(Keys keys, Tick tick) {
  tick = cycle_.folded(tick);
  Table& table = tables_.try_emplace(keys, cycle_.end()).first->second[tick];
  if (table.empty()) {
    table.resize(ground_->cell_count());
    for (const Hold& hold : holds_) {
      if (forbids(hold, keys, tick)) {
        table[ground_->index_of(hold.to)] |= hold.bit;
      }
    }
  }
  return table;
}

}  // namespace sidestep::reference
