// The ways that robots are to take. Each step is priced by the traffic that it meets, so lanes form by themselves
// (Chen et al. 2024, "Traffic Flow Optimisation for Lifelong Multi-Agent Path Finding").
#pragma once

#include <deque>

#include "fleet/dispatch/distances.hpp"

namespace sidestep::dispatch {

/// How many robots are expected on each step, by a sample of their routes in which older ones count for less.
class Flows {
 public:
  /// Flows are in these parts of a robot.
  static constexpr std::uint64_t robot = 4'096;
  /// Twice as many routes fit the sums.
  static constexpr std::size_t most_routes = 200'000;
  [[nodiscard]] bool is_full() const { return routes_ >= 2 * most_routes; }

  void resize(std::size_t nodes, Reservation& memory);
  /// Spreads one robot over the cheapest way from a pose. Returns the number of its steps.
  std::size_t add_route(const Roads& roads, const Distances& distances, Pose from, std::uint64_t choice);
  /// Notes that a robot has come to a node in this tick, or is being kept there.
  void add_visit(Node node, bool is_kept) { sums_[node][is_kept ? waits : arrivals] += 16; }
  /// Scales the sample to a fleet of `robots`, and forgets all but the last `routes` or so.
  void settle(std::size_t robots, std::size_t routes);

  /// As of the last `settle`: the flow into a node by a direction, which is no_direction for links, and by all.
  [[nodiscard]] std::uint64_t into(Node node, Direction way) const { return sums_[node][way] * scale_ >> 24U; }
  [[nodiscard]] std::uint64_t into(Node node) const { return into(node, total); }
  /// For how many 16ths of a tick robots have lately been kept on the node, each time that they came.
  [[nodiscard]] std::uint64_t delay(Node node) const {
    return 16 * std::uint64_t{sums_[node][waits]} / (sums_[node][arrivals] + 32);
  }

 private:
  /// A node's sums are one for each direction, and then these.
  static constexpr Direction total = no_direction + 1;
  static constexpr Direction waits = total + 1;
  static constexpr Direction arrivals = total + 2;

  std::vector<std::array<std::uint32_t, arrivals + 1>> sums_;
  std::size_t routes_ = 0;
  std::uint64_t scale_ = 0;
  std::vector<std::pair<Node, Direction>> route_;
};

/// For one kind of robot. The map is cut into regions, and robots that are still far from their stops share the
/// distances to their stop's region. So neither the memory nor the work of a tick grows with the number of stops.
class Guide {
 public:
  /// The tables of all regions are to fit in about `bytes`. `roads` must outlive it.
  Guide(const Roads& roads, std::size_t bytes, Budget& budget);

  /// Tables that are measured from now on use these prices. `tolls` is empty, or has the price of entering each node.
  void set_prices(const Flows& flows, std::span<const Price> tolls);
  [[nodiscard]] const std::shared_ptr<const Prices>& prices() const { return prices_; }

  /// The distances to the region of a node. They are measured if they never have been.
  [[nodiscard]] const Distances& towards(Node node);
  /// Measures again up to `most` of the tables that are in use, the oldest first. Returns their number.
  std::size_t renew(std::size_t most);
  [[nodiscard]] std::size_t tables_in_use() const { return queue_.size(); }

 private:
  struct Region {
    std::vector<Node> nodes;
    Distances distances;
    bool is_queued = false;
    /// Since it was last measured.
    bool was_used = false;
  };

  void cut_into_regions(std::size_t size);

  const Roads* roads_;
  Budget* budget_;
  std::shared_ptr<const Prices> prices_;
  std::vector<std::uint32_t> region_of_;
  std::deque<Region> regions_;
  std::deque<Region*> queue_;
};

}  // namespace sidestep::dispatch
