// Turns movers, timed hazards and blasts into events.
#pragma once

#include <vector>

#include "core/tile/tile_set.hpp"
#include "core/world/events.hpp"
#include "core/world/itinerary.hpp"
#include "core/world/widening.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

struct Compiled {
  /// 0 unless part of the hazard repeats.
  Tick period = 0;
  /// Whether a cell that it makes deadly may become safe again.
  bool recedes = false;
  /// A mover with too many events to store gets none, and must become a LiveMover.
  bool live = false;
  /// What a mover's filled-in route takes.
  std::size_t route_bytes = 0;
};

/// The same hazard always gives the same events, which is how they are found again to be removed.
class Compiler {
 public:
  Compiler(const Ground& ground, Widening widening, EventBatch& events, Meter& meter)
      : ground_(&ground),
        layout_(ground.layout()),
        swaps_(ground.rules().swaps),
        widening_(widening),
        mover_footprint_(widening.mover_footprint(ground)),
        area_footprint_(widening.area_footprint(ground)),
        gate_footprint_(widening.area_footprint(ground, true)),
        events_(&events),
        meter_(&meter) {}

  Compiled compile(const Mover& mover);
  /// An agent keeps no clearance from a gate.
  Compiled compile(const Timed& timed, bool is_gate);
  /// Each tile gets a span for each of its steps, so it suits a short `range`.
  Compiled compile(const Spread& spread);

 private:
  [[nodiscard]] bool has_margin() const { return widening_.margin > 0 || widening_.body; }
  void add_stays(Window ticks, Clock clock);
  void add_points(Window ticks, Clock clock);
  void add_point(const Stay& stay, Clock clock);
  void add_area(const Stay& stay, Clock clock);
  void paint(const Stay& stay, Tick tick);
  void add_painted(Window local, Clock clock);
  void add_widened(Window ticks, Tick period);
  void add_repeating(const Patch& patch, Window ticks, Tick period);
  template <class Emit>
  void for_each_swap(const Stay& stay, Tick tick, Emit emit);
  void add_cuts(const Stay& stay, Clock clock);

  const Ground* ground_;
  Layout layout_;
  Swaps swaps_;
  Widening widening_;
  Footprint mover_footprint_;
  Footprint area_footprint_;
  Footprint gate_footprint_;
  /// The mover under way, if it is one, as the widening has it.
  const Mover* mover_ = nullptr;
  Mover with_body_;
  /// Whether the hazard under way has given an event that repeats.
  bool repeats_ = false;
  EventBatch* events_;
  Meter* meter_;
  Itinerary itinerary_;
  TileSet painted_;
  std::vector<Cell> seen_;
};

}  // namespace sidestep
