// Plans one fleet, or finds out why it cannot: the quick proofs, then priorities, then the joint search.
#pragma once

#include "fleet/culprits.hpp"
#include "fleet/priorities.hpp"

namespace sidestep {

/// Why a fleet is not found.
struct FleetFailure {
  enum class Cause {
    /// A limit was reached.
    unknown,
    /// Each culprit cannot arrive even by itself.
    alone,
    /// Two robots are too near each other there.
    starts,
    goals,
    /// There are too few cells to stay on, or too few that are far enough apart.
    bays,
    crowded_bays,
    no_way_past,
  };

  Cause cause = Cause::unknown;
  std::optional<Limit> limit{};
  /// Robots that fail even without the others. After a limit, none may be known.
  Group culprits{};
  /// After a limit, robots that were hard to plan, the hardest first.
  Group suspects{};
  /// Robots that must give up their goals whatever else does.
  Group hopeless{};
};

class FleetSearch {
 public:
  /// Robots that have their plans alone keep them. All must outlive it.
  FleetSearch(std::span<Robot> robots, Roadmap& roadmap, const Search& search);

  /// Nothing if it fails. A limit does not throw. It begins no new round of searches after `seconds` of the call.
  [[nodiscard]] std::optional<std::vector<RobotPlan>> plan(double seconds);
  [[nodiscard]] const FleetFailure& failure() const { return failure_; }
  [[nodiscard]] int retries() const { return retries_; }

  /// After a failure: makes the culprits as few as it can. A limit does not throw.
  void narrow_down();
  /// The same, for the hazards or walls that are to blame.
  [[nodiscard]] std::optional<Explanation> explain();

  /// For as long as the options say.
  void improve(Workspaces& workspaces, std::vector<RobotPlan>& plans);

 private:
  using Plans = std::vector<RobotPlan>;

  [[nodiscard]] bool passes_quick_proofs();
  [[nodiscard]] bool wants_timetable();
  [[nodiscard]] std::uint64_t bytes_of_distances() const;
  [[nodiscard]] bool is_large() const { return bytes_of_distances() > room_for_distances() / 4; }
  [[nodiscard]] std::uint64_t room_for_distances() const;
  [[nodiscard]] bool is_crowded() const;
  void set_tolls();
  void forget_if_large(Measure measure);
  void plan_each_alone();
  void plan_or_blame(std::size_t robot);
  [[nodiscard]] std::optional<RobotPlan> plan_alone(std::size_t robot);
  [[nodiscard]] std::span<const Driver> drivers();
  /// Without plans, and fit for these.
  [[nodiscard]] const Traffic& traffic_for(std::span<const RobotPlan> plans);

  [[nodiscard]] std::optional<Plans> find_first_plans(double seconds);
  [[nodiscard]] bool run(Priorities& priorities, int most_retries, bool may_restart);
  [[nodiscard]] int retries_before_joining() const;
  [[nodiscard]] bool has_obvious_culprits(const Priorities& priorities);
  [[nodiscard]] std::uint64_t work_of_first_round() const;
  [[nodiscard]] std::optional<Plans> search_jointly(Priorities& priorities, bool may_plan, double seconds);
  [[nodiscard]] bool has_impossible_group(const Priorities& priorities, std::size_t size, std::uint64_t work);
  [[nodiscard]] bool fails_again(const Group& group) const;
  [[nodiscard]] Explanation explain_each() const;

  std::span<Robot> robots_;
  Roadmap* roadmap_;
  const Search* search_;
  const Options* options_;
  Reservation memory_;
  std::vector<Driver> drivers_;
  std::optional<Traffic> empty_;
  FleetFailure failure_;
  int retries_ = 0;
  /// What the joint search was last given.
  std::uint64_t work_ = 0;
};

}  // namespace sidestep
