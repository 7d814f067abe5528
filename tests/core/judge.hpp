// Compares a result with the brute force's answers, and throws Mismatch at the first difference.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "core/mismatch.hpp"
#include "core/trial.hpp"
#include "reference/dead_ends.hpp"
#include "reference/fleet.hpp"
#include "reference/reference.hpp"

namespace sidestep::trials {

/// Whether there are items, levers, slides, or agents with energy or a size; with `even_idle`, also terrain that has a
/// setting for those to no effect.
[[nodiscard]] bool has_state(const Scenario& scenario, std::span<const Agent> agents, bool even_idle = false);

/// Requires valid plans.
void judge_events(reference::Dangers& dangers, const Result& result);

/// The brute force's answers for one trial, each worked out once.
class Judge {
 public:
  /// The trial must outlive this.
  explicit Judge(const Trial& trial);

  /// Slack must be refused where it misleads, and given where only spreads and onsets threaten. It and fleets must be
  /// refused for `has_state`.
  void judge_refusal(bool refused);

  /// Under `max_ticks` any part may be undecided, but what is said must be true. An improved fleet is compared with the
  /// last that was not.
  void judge(const Result& result, const Options& options);

  /// What the planner may spend: no limit if the fleet is tiny, or is to be improved and has been found.
  [[nodiscard]] std::uint64_t fleet_work(const Options& options) const;

  [[nodiscard]] reference::Dangers& dangers() { return dangers_; }

 private:
  [[nodiscard]] bool must_refuse() const;
  [[nodiscard]] bool limited() const { return max_ticks_ != forever; }
  [[nodiscard]] TickMap expected_map();
  [[nodiscard]] std::optional<Tick> expected_tick(const Agent& agent);

  template <typename Outcome>
  void judge_outcome(const std::string& what, const Outcome& got, std::optional<Tick> expected) const;
  void judge_map(const Result& result) const;
  void judge_ticks(const Result& result) const;
  /// Whether the answer leaves out the extra, which it may do only if that is due and hard.
  [[nodiscard]] bool omits(const Answer& answer, Extra extra, bool due) const;
  void judge_closest(const Answer& answer, std::size_t agent, bool asked);
  void judge_fleet(const Result& result, const Options& options);
  void judge_fleet_costs(const Result& result) const;
  void judge_first_plans(const Result& result) const;
  void judge_stuck(const Result& result, bool with_plans);
  void judge_dead_end(const Answer& answer, std::size_t index);
  void judge_shortage(const Explanation& why);
  void judge_why(const Result& result);
  void judge_margin(const Answer& answer, std::size_t agent);
  void judge_blocking(std::vector<std::string> blocking, bool minimal, std::size_t agent, Tick margin);
  [[nodiscard]] bool possible_among(const std::vector<std::string>& names, std::size_t agent, Tick margin);

  const Scenario& scenario_;
  Question question_;
  reference::Dangers dangers_;
  Tick max_ticks_ = forever;
  /// By agent.
  std::vector<std::optional<Tick>> ticks_;
  std::deque<reference::DeadEnds> dead_ends_;
  std::optional<TickMap> map_;
  // These are worked out when first needed.
  std::map<std::size_t, std::optional<Step>> closest_;
  std::map<std::size_t, std::optional<Tick>> margin_arrivals_;
  std::map<std::tuple<std::vector<std::string>, std::size_t, Tick>, bool> possible_;
  std::optional<Explanation> explanation_;
  std::optional<reference::JointAnswer> joint_;
  /// The sum of costs of a fleet's last result without improving, if it was found.
  std::optional<Tick> unimproved_;
};

}  // namespace sidestep::trials
