// What results say of a plan beyond its steps: its headings, a robot's times, and its trajectory in metres and seconds.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/model/timing.hpp"
#include "io/schema/frame.hpp"

namespace sidestep::formats {

struct Pose {
  Metres place;
  double seconds = 0;
  /// Radians in the frame, above -π and at most π.
  double yaw = 0;
};

struct PlanMotion {
  /// These three are a robot's.
  std::optional<double> radius{};
  bool parked = false;
  std::vector<StepTime> times{};
  std::vector<HeadingChange> headings{};
  /// With a frame. The times rise strictly, whatever the steps.
  std::optional<std::vector<Pose>> trajectory{};
  Size size{};
};

/// The tick with which an answer's plan ends, or 0.
[[nodiscard]] Tick last_tick_of(const Answer& answer, Question question);

/// For the plans of one result. All the arguments must outlive it.
class PlanMotions {
 public:
  /// `agents` are those that were asked about; `scenario` gives the map, its costs and its frame.
  PlanMotions(const Scenario& scenario, std::span<const Agent> agents, std::span<const Answer> answers);

  /// `steps` are those of the answer of that name, or of its `closest`. The plan ends with the tick `through`.
  /// On a map of robots, an agent that is not known has no trajectory, since its speed is not known either.
  [[nodiscard]] PlanMotion of(const std::string& name, std::span<const Step> steps, Tick through) const;

 private:
  const Scenario* scenario_;
  std::unordered_map<std::string, const Agent*> agents_;
  StepCosts costs_{1, [](Cell /*from*/, Cell /*to*/) { return Cost{}; }};
};

/// Whether the agent's plans have more than steps, even without a frame.
[[nodiscard]] bool has_motion(const Agent& agent, const Scenario& scenario);

}  // namespace sidestep::formats
