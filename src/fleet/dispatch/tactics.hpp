// What a dispatcher does only to get more done. No plan is safe because of it, so each can be switched off, to test it.
#pragma once

#include "sidestep/dispatch.hpp"

namespace sidestep {
namespace dispatch {

struct Tactics {
  /// Reserves in a table by cell and tick, where that will do.
  bool table = true;
  /// Prices steps by their traffic.
  bool traffic = true;
  /// Breaks up jams.
  bool jams = true;
  /// Has workers wait their turn outside long dead ends.
  bool queues = true;
  /// Lets workers exchange the jobs that they have not begun.
  bool exchanges = true;
};

}  // namespace dispatch

struct DispatcherAccess {
  /// Makes it a new dispatcher, with these tactics.
  static void restart(Dispatcher& dispatcher, Scenario scenario, const Options& options, dispatch::Tactics tactics);
};

}  // namespace sidestep
