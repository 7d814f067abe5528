// Keeps the first of the faults that the parts of `check` find.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <tuple>

#include "check/claim.hpp"
#include "sidestep/check.hpp"

namespace sidestep::checking {

/// A place in a plan: the claim's index, and the index of its step.
struct Mark {
  std::size_t claim = 0;
  std::size_t step = 0;
};

/// Faults are ordered by tick, then rule, then place in the plans; the first offered wins a tie.
class Faults {
 public:
  explicit Faults(std::span<const Claim> claims) : claims_(claims) {}

  /// `deed()` words what the agent does, and is called only if this fault is the first so far.
  template <typename Deed>
  void offer(Tick tick, Rule rule, Mark mark, Cell cell, const Deed& deed, const std::string& culprit = {}) {
    const Rank rank{tick, rule, mark.claim, mark.step};
    if (!first_ || rank < rank_) {
      rank_ = rank;
      first_ = Fault{.agent = name(mark),
                     .tick = tick,
                     .cell = cell,
                     .rule = rule,
                     .hazard = culprit,
                     .message = "At tick " + std::to_string(tick) + ", " + name(mark) + " " + deed() + "."};
    }
  }

  [[nodiscard]] const std::string& name(Mark mark) const { return claims_[mark.claim].name; }
  [[nodiscard]] const std::optional<Fault>& first() const { return first_; }
  /// Nothing after this tick matters any more.
  [[nodiscard]] Tick horizon() const { return first_ ? first_->tick : forever; }

 private:
  using Rank = std::tuple<Tick, Rule, std::size_t, std::size_t>;

  std::span<const Claim> claims_;
  Rank rank_;
  std::optional<Fault> first_;
};

}  // namespace sidestep::checking
