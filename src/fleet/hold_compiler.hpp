// Turns one agent's holds into deadly cells and forbidden steps for others, so that no plan of theirs conflicts.
#pragma once

#include <map>

#include "core/world/dangers.hpp"
#include "fleet/holds.hpp"

namespace sidestep {

/// A search knows the tick in which a step begins but not the moment, so where costs have fractions it keeps clear of
/// every moment that it could be.
class HoldCompiler {
 public:
  /// For the agents that see `view`. Events go to `events`, but steps that are forbidden for long go to `cuts`.
  HoldCompiler(const Dangers& view, const Agent& holder, EventBatch& events, Meter& meter);

  void compile(std::span<const Hold> holds);

  /// By direction, spans of the cells that may not be entered that way.
  [[nodiscard]] std::map<Direction, EventBatch>& cuts() { return cuts_; }

 private:
  /// The least and the most time from the start of a tick's effort until a step begun in that tick begins, and ends.
  struct Duration {
    Instant latest_begin = 0;
    Instant earliest_end = 0;
    Instant latest_end = 0;
  };

  [[nodiscard]] Duration duration_of(CostId cost, Direction direction) const;
  [[nodiscard]] Tick first_tick_after(Instant instant) const;
  [[nodiscard]] Window ticks_standing(Instant begin, Instant end) const;
  [[nodiscard]] Window ticks_stepping(const Hold& hold, const Duration& duration) const;
  [[nodiscard]] const Footprint& stencil(Direction held, Direction step);
  [[nodiscard]] Tile zone(Cell centre, Cell origin) {
    return stencil(no_direction, no_direction).round(centre, origin);
  }

  void add_deadly(TileIndex tile, const Tile& cells, Window ticks);
  void forbid_steps(const Hold& hold, TileIndex tile, Cell origin, Direction step);
  void forbid(const Hold& hold, Patch entered, Cell origin, Direction step, Window ticks);
  void forbid_links(const Hold& hold, TileIndex tile, const Tile& near);

  const Ground* ground_;
  std::optional<Body> body_;
  Direction direction_count_;
  double radii_;
  Instant margin_;
  EventBatch* events_;
  Meter* meter_;
  std::map<Direction, EventBatch> cuts_;
  std::map<std::pair<Direction, Direction>, Footprint> stencils_;
  /// When the cells near the start and near the end of the hold under way are deadly.
  Window deadly_at_start_;
  Window deadly_at_end_;
};

}  // namespace sidestep
