// Gives each worker its errand, the distances that lead there and its weight, and keeps the guides up with the traffic.
#pragma once

#include "fleet/dispatch/board.hpp"
#include "fleet/dispatch/window_search.hpp"

namespace sidestep::dispatch {

class Navigator {
 public:
  Navigator(Cells park, Budget& budget) : park_(std::move(park)), budget_(&budget), memory_(budget) {}

  [[nodiscard]] const Flows& flows() const { return flows_; }

  /// Prices the kind's roads anew if they, or what is shut, have changed.
  void survey(Kind& kind, Tick now);
  void set_errands(const Scene& scene, const Board& board);
  /// Lets lanes form before the first tick, from the errands that there are.
  void rehearse(const Scene& scene);
  /// Samples routes and renews tables, in about as long as it takes to measure so many poses.
  void follow_traffic(const Scene& scene, std::uint64_t work);
  void set_distances(const Scene& scene);
  /// Notes the workers' progress, and sets their weights and the regrets of their plans.
  static void weigh(const Scene& scene);

 private:
  /// How the renewing of one kind's guide stands.
  struct Upkeep {
    Kind* kind = nullptr;
    std::uint64_t credit = 0;
    /// How many tables may still be wrong about what is shut, and how many are to have the present prices.
    std::size_t outdated = 0;
    std::size_t due = 0;
    Tick priced = 0;
    Distances to_park{};
    std::uint64_t park_version = 0;
  };

  [[nodiscard]] Upkeep& upkeep_of(Kind& kind);
  void set_errand(Worker& worker, const Errand::Cause& cause, Tick now);
  [[nodiscard]] const Distances* way_to_park(Kind& kind);
  /// Returns the number of workers that have a stop to make for.
  std::size_t sample(const Scene& scene, std::size_t steps, bool mixes);
  void renew(Upkeep& upkeep, const Scene& scene, std::size_t busy);

  Cells park_;
  Budget* budget_;
  Reservation memory_;
  Flows flows_;
  std::deque<Upkeep> upkeeps_;
  Chance chance_{2};
  std::size_t next_sample_ = 0;
};

}  // namespace sidestep::dispatch
