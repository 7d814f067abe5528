// Keeps the first of the faults that the parts of `check` find.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <tuple>

#include "check/claim.hpp"
#include "sidestep/check.hpp"

namespace sidestep::checking {

/// A place in a plan: the claim's index, and the index of its step.
struct PlanStep {
  std::size_t claim = 0;
  std::size_t step = 0;
};

/// The name of a hazard or a gate, which has its kind and position for one by default.
[[nodiscard]] inline std::string name_or(const std::string& name, const char* kind, std::size_t position) {
  return name.empty() ? kind + std::to_string(position) : name;
}

/// Faults are ordered by tick, then rule, then place in the plans; the first offered wins a tie.
class Faults {
 public:
  /// The claims that places refer to from now on. They follow those that came before.
  void turn_to(std::span<const Claim> claims) {
    earlier_claims_ += claims_.size();
    claims_ = claims;
  }

  /// `deed()` words what the agent does, and is called only if this fault is the first so far.
  template <typename Deed>
  void offer(Tick tick, Rule rule, PlanStep where, Cell cell, const Deed& deed, const std::string& culprit = {}) {
    const Rank rank{tick, precedence(rule), earlier_claims_ + where.claim, where.step};
    if (!first_ || rank < rank_) {
      rank_ = rank;
      first_ = Fault{.agent = name(where),
                     .tick = tick,
                     .cell = cell,
                     .rule = rule,
                     .hazard = culprit,
                     .message = "At tick " + std::to_string(tick) + ", " + name(where) + " " + deed() + "."};
    }
  }

  [[nodiscard]] const std::string& name(PlanStep where) const { return claims_[where.claim].name; }
  [[nodiscard]] const std::optional<Fault>& first() const { return first_; }
  /// Nothing after this tick matters any more.
  [[nodiscard]] Tick horizon() const { return first_ ? first_->tick : forever; }

 private:
  using Rank = std::tuple<Tick, std::ptrdiff_t, std::size_t, std::size_t>;

  [[nodiscard]] static std::ptrdiff_t precedence(Rule rule) {
    using enum Rule;
    constexpr std::array order{start, wall,   step, one_way, speed,     slide, energy,
                               wait,  hazard, gate, swap,    collision, goal};
    return std::ranges::find(order, rule) - order.begin();
  }

  std::span<const Claim> claims_;
  std::size_t earlier_claims_ = 0;
  Rank rank_;
  std::optional<Fault> first_;
};

}  // namespace sidestep::checking
