// What it costs to get to some nodes, from each pose.
#pragma once

#include <memory>

#include "fleet/dispatch/roads.hpp"

namespace sidestep::dispatch {

using Price = std::uint32_t;
/// Of a step on plain floor that has no traffic.
inline constexpr Price plain_price = 16;
/// Of what cannot be entered, or reached.
inline constexpr Price no_price = Price{1} << 30U;

/// What each move costs at one time.
struct Prices {
  std::vector<Price> by_arc;
  Price turn = 0;
  ScratchCharge charge;

  [[nodiscard]] Price of(Arc arc) const { return arc == turning ? turn : by_arc[arc]; }
};

/// Stored in pages, so that a table which is measured only near its goals is small.
class Distances {
 public:
  /// Dijkstra's search, backward from the goals. With `until`, it ends `beyond` the distance of that pose.
  void measure(const Roads& roads, std::shared_ptr<const Prices> prices, std::span<const Node> goals, Budget& budget,
               Pose until = none, Price beyond = 0);

  [[nodiscard]] bool empty() const { return prices_ == nullptr; }
  /// The prices that it was measured with.
  [[nodiscard]] const Prices& prices() const { return *prices_; }
  /// No distance is given as more than this.
  [[nodiscard]] Price limit() const { return limit_; }
  /// How many poses it has room for, which is about how many were measured.
  [[nodiscard]] std::size_t size() const { return values_.size(); }

  [[nodiscard]] Price at(Pose pose) const { return std::min(values_[pages_[pose / page] + pose % page], limit_); }

  /// Calls `visit(arc, from, to)` for each step of a cheapest way, until it returns false. `choice` breaks ties.
  template <class Visitor>
  void follow(const Roads& roads, Pose pose, std::uint64_t choice, Visitor visit) const {
    for (Price left = at(pose); left != 0 && left < limit_; left = at(pose)) {
      Arc taken = none;
      const Pose from = pose;
      roads.for_each_move(from, [&](Arc arc, Pose to) {
        const bool is_best = prices_->of(arc) + at(to) == left;
        choice = is_best && taken != none ? std::rotr(choice, 1) : choice;
        if (is_best && (taken == none || choice % 2 == 0)) {
          taken = arc;
          pose = to;
        }
      });
      assert(taken != none);
      if (taken != turning && !visit(taken, roads.node_of(from), roads.node_of(pose))) {
        return;
      }
    }
  }

 private:
  static constexpr std::uint32_t page = 256;

  Price& entry(Pose pose, Budget& budget);

  std::shared_ptr<const Prices> prices_;
  Price limit_ = no_price;
  /// Where each page begins. Those that were not reached share the first.
  std::vector<std::uint32_t> pages_;
  std::vector<Price> values_;
  ScratchCharge charge_;
};

}  // namespace sidestep::dispatch
