// Spends a tick's allowance on the workers' plans: a large-neighbourhood search of the window (Jiang et al. 2024,
// WPPL), whose neighbourhoods are chains of pushes, under simulated annealing.
#pragma once

#include <chrono>

#include "fleet/dispatch/pusher.hpp"

namespace sidestep::dispatch {

using Stopwatch = std::chrono::steady_clock;

/// In a round, each worker that is held up gets one try.
struct Allowance {
  std::int64_t rounds = 0;
  /// If set, it goes on until then instead.
  std::optional<Stopwatch::time_point> until{};
};

class Improver {
 public:
  /// The weight of a worker that is as urgent as most.
  static constexpr std::int64_t usual_weight = 16;

  /// Gives the workers that will soon be in danger safer plans, where there are any.
  void rescue(const Scene& scene, Budget& budget);
  /// The result does not depend on the number of threads.
  void improve(const Scene& scene, const Allowance& allowance, Budget& budget);

 private:
  /// Workers that one thread plans.
  struct Crew {
    Strip strip;
    std::vector<WorkerId> workers{};
    Chance chance{0};
    bool is_held_up = false;
  };

  void keep_firm_moves(const Scene& scene);
  /// The first round. The workers take their turns by weight, and none displaces one that has had its turn.
  void run_by_priority(const Scene& scene, Budget& budget);
  void form_crews(const Scene& scene);
  /// `heat` falls from 256 to 0 as the allowance is spent.
  static void run_round(const Scene& scene, Crew& crew, Pusher& pusher, const Allowance& allowance, std::int64_t heat);

  Chance chance_{1};
  std::vector<Crew> crews_;
  std::vector<Pusher> pushers_ = std::vector<Pusher>(1);
};

}  // namespace sidestep::dispatch
