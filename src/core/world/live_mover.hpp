// A mover worked out when asked, because its events are too many to store: one with a speed such as 0.123457,
// a very wide reach, or a camera that turns through a very long pause or very slowly.
#pragma once

#include <vector>

#include "core/world/events.hpp"
#include "core/world/itinerary.hpp"
#include "core/world/tile_events.hpp"
#include "core/world/widening.hpp"

namespace sidestep {

class LiveMover {
 public:
  /// `ground` must outlive it.
  LiveMover(Mover mover, const Ground& ground, Widening widening);
  LiveMover(const LiveMover&) = delete;
  LiveMover& operator=(const LiveMover&) = delete;

  [[nodiscard]] const Itinerary& itinerary() const { return itinerary_; }

  [[nodiscard]] bool is_on(const Ground& ground) const { return ground_ == &ground; }

  /// The itinerary's, begun late enough for the margin.
  [[nodiscard]] Clock clock() const;
  /// A window around `tick` in which it is deadly on the same cells or, unless `turns_count`, only turns.
  [[nodiscard]] Window rest_around(Tick tick, bool turns_count) const;
  /// Appends windows that cover all that it does only once.
  void append_changes(std::vector<Window>& changes) const;

  /// False if it never affects the tile at `origin`.
  [[nodiscard]] bool comes_near(Cell origin) const;

  /// The cells of the tile at `origin` that it makes deadly at `tick`, and for how long.
  [[nodiscard]] Span deadly_at(Cell origin, Tick tick, Meter& meter) const;

  /// A cursor that has sought `tick`, over the steps that it forbids in the tile. They are kept in `storage`.
  [[nodiscard]] EventCursor cursor_at(TileIndex tile, Tick tick, std::vector<CellEvent>& storage, Meter& meter) const;

  /// At least the cells of the tile at `origin` that it ever threatens or forbids a step from.
  [[nodiscard]] Tile footprint(Cell origin, Meter& meter) const;

  void find_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) const;

 private:
  /// The first tick of its cycle that counts.
  [[nodiscard]] Tick cycles_from() const { return std::max(itinerary_.clock().since, first_counted_); }
  [[nodiscard]] Tile deadly_among(const Tile& cells, Cell origin, const Stay& stay, Tick tick, Meter& meter) const;
  /// The first so many ticks, in which it looks each way once.
  [[nodiscard]] Window first_turn(Window ticks) const;
  template <class Emit>
  void for_each_cut(TileIndex tile, Window ticks, Meter& meter, Emit emit) const;
  void find_own_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) const;
  void find_recurring_threats(Cell origin, const Tile& cells, Tick from, const ThreatSink& sink, Meter& meter) const;

  Mover mover_;
  Itinerary itinerary_;
  const Ground* ground_;
  Widening widening_;
  /// For a robot's cut, that of the slowest step on the map.
  Margin margin_;
  Tick first_counted_;
  Footprint footprint_;
  Footprint reversed_;
  /// In so many ticks of its cycle it does all that it ever does there.
  Tick full_cycle_ = forever;
  /// The corners of a box around all that it affects.
  Cell least_;
  Cell most_;
};

}  // namespace sidestep
