// Has workers take turns in a spur. One that would meet another there waits outside and makes way, and the first to
// come is the first to go in.
#pragma once

#include "fleet/dispatch/window_search.hpp"

namespace sidestep::dispatch {

class Queues {
 public:
  /// Sets the workers' `queues`. Requires their distances of the tick before.
  void attend(const Scene& scene);

 private:
  /// A worker that is outside a spur and is to go in.
  struct Visitor {
    WorkerId id = 0;
    /// As `Roads::spur_of` names it.
    Node spur = none;
    /// How far it is to go in.
    Node stop = none;
    /// It is a visitor for as long as this is its errand's `since`.
    Tick since = 0;
    Tick came = 0;
  };

  void add_newcomers(const Scene& scene);

  /// In the order in which they came.
  std::vector<Visitor> visitors_;
};

}  // namespace sidestep::dispatch
