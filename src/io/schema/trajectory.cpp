#include "io/schema/trajectory.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/model/robot.hpp"
#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

/// The map's y axis points down, and the frame's up.
double yaw_of(double facing, const Frame& frame) {
  const double yaw = std::remainder(frame.yaw - facing, 2 * std::numbers::pi);
  return std::abs(yaw) > std::numbers::pi - 1e-9 ? std::numbers::pi : yaw + 0.0;
}

std::vector<Pose> poses_of(std::span<const TrajectoryRow> rows, const Frame& frame, const Grid& grid) {
  // Tidying must not move a row by a noticeable part of a tick.
  const bool may_tidy = frame.tick_seconds >= 1e-3;
  std::vector<Pose> poses;
  poses.reserve(rows.size());
  for (const TrajectoryRow& row : rows) {
    const Metres centre = centre_of(row.cell, frame, grid);
    const double exact = row.time * frame.tick_seconds;
    double seconds = may_tidy ? tidy(exact) : exact;
    if (!poses.empty()) {
      // Very late in time, a double cannot tell the steps of one tick apart.
      seconds = std::max(seconds, std::nextafter(poses.back().seconds, std::numeric_limits<double>::infinity()));
    }
    poses.push_back({{tidy(centre.x), tidy(centre.y)}, seconds, yaw_of(row.facing, frame)});
  }
  return poses;
}

}  // namespace

Tick last_tick_of(const Answer& answer, Question question) {
  if (answer.through) {
    return *answer.through;
  }
  return (question == Question::latest || question == Question::margin ? answer.arrival : answer.tick).value_or(0);
}

bool has_motion(const Agent& agent, const Scenario& scenario) {
  return is_robot(agent, scenario.robot_radius) || agent.turn_cost != Cost::zero() || agent.size != Size{};
}

PlanMotions::PlanMotions(const Scenario& scenario, std::span<const Agent> agents, std::span<const Answer> answers)
    : scenario_(&scenario) {
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (has_motion(agents[i], scenario)) {
      agents_.emplace(agents[i].name.empty() ? concat("agent", i) : agents[i].name, &agents[i]);
    }
  }
  if (agents_.empty()) {
    return;
  }
  std::vector<std::span<const Step>> plans;
  for (const Answer& answer : answers) {
    plans.emplace_back(answer.steps);
    if (answer.closest) {
      plans.emplace_back(answer.closest->steps);
    }
  }
  costs_ = step_costs(scenario, plans);
}

PlanMotion PlanMotions::of(const std::string& name, std::span<const Step> steps, Tick through) const {
  // A World may have been asked about another agent of the same name.
  const auto entry = agents_.find(name);
  const bool is_known = entry != agents_.end() && (steps.empty() || steps.front().cell == entry->second->start);
  if (!is_known && (!scenario_->frame || scenario_->robot_radius)) {
    return {};
  }
  const Agent agent = is_known ? with_body(*entry->second, scenario_->robot_radius) : Agent{};
  PlanMotion motion{.radius = agent.radius,
                    .parked = agent.parked,
                    .headings = headings_of(agent, steps, costs_),
                    .size = agent.size};
  if (agent.radius) {
    motion.times = step_times(agent, steps, costs_);
  }
  if (scenario_->frame) {
    motion.trajectory = poses_of(trajectory_of(agent, steps, through, costs_), *scenario_->frame, scenario_->grid);
  }
  return motion;
}

}  // namespace sidestep::formats
