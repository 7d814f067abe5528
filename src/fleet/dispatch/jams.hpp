// Breaks up the jams that no plan of a few ticks gets out of, as in long corridors and dead ends. A worker that has
// long made no progress becomes a leader, and outweighs the others until it has served its stop. If that does not
// help, whoever is in its way is sent aside, and outweighs even it.
#pragma once

#include "fleet/dispatch/window_search.hpp"

namespace sidestep::dispatch {

class Jams {
 public:
  /// Sets the workers' `urgency` and `aside`. Requires their distances of the tick before.
  void attend(const Scene& scene);

 private:
  struct Leader {
    WorkerId id = 0;
    /// It leads for as long as this is its errand's `since`.
    Tick since = 0;
    /// When something was last done for it.
    Tick helped = 0;
    int tries = 0;
    /// The least distance that it has had since it last made way.
    Price nearest = no_price;
    /// Those that it has sent aside, each with the nearest that it has come to there.
    std::vector<std::pair<WorkerId, Price>> aside{};
  };

  /// Returns false if it is to lead no longer.
  bool help(const Scene& scene, Leader& leader);
  void send_aside(const Scene& scene, Leader& leader);
  void promote(const Scene& scene);

  std::vector<Leader> leaders_;
  /// By worker, when it last led, and how often it has led in vain since it last made progress.
  std::vector<std::pair<Tick, int>> led_;
  Chance chance_{3};
};

}  // namespace sidestep::dispatch
