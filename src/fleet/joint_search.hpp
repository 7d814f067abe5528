// A complete search over a fleet's joint positions, after "LaCAM: Search-Based Algorithm for Quick Multi-Agent
// Pathfinding" (Okumura, 2023). It goes depth first, and asks a position for one successor at a time: each time with
// other moves fixed for its first few robots, until every combination has had its turn.
#pragma once

#include "core/questions/search.hpp"
#include "fleet/joint_space.hpp"

namespace sidestep {

/// After the limits on ticks and memory, another search may still succeed.
[[nodiscard]] inline bool ends_the_call(std::optional<Limit> limit) {
  return limit == Limit::seconds || limit == Limit::cancelled;
}

/// Searches first without the clock. That is quick, and its steps can as a rule be given ticks afterwards. Only where
/// they cannot, or where it proves nothing, does the exact search have to decide.
class JointSearch {
 public:
  /// All must outlive it. Each robot must have its plan alone.
  JointSearch(std::span<const Driver> drivers, const Search& search);

  /// Gives each way of searching `work`, and other choices than the last call did. Throws LimitReached once the limits
  /// on ticks and memory leave nothing to try.
  [[nodiscard]] Verdict run(std::uint64_t work);

  /// Once it is found.
  [[nodiscard]] std::vector<RobotPlan>& plans() { return plans_; }
  /// While it is undecided: the robots that had not arrived when the fewest had not, the longest under way first.
  [[nodiscard]] std::span<const std::uint32_t> laggards() const { return laggards_; }

 private:
  struct Pass {
    Pacing pacing = Pacing::exact;
    /// Whether its steps can be given ticks, and whether there are no plans if it has none.
    bool gives_plans = true;
    bool proves = true;
    bool is_spent = false;
  };

  [[nodiscard]] Verdict search(Pass& pass, std::uint64_t work);

  std::span<const Driver> drivers_;
  const Search* search_;
  std::vector<Pass> passes_;
  std::uint64_t seed_ = 0;
  std::optional<Limit> limit_;
  std::vector<RobotPlan> plans_;
  std::vector<std::uint32_t> laggards_;
};

}  // namespace sidestep
