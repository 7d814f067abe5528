// One spread, a step at a time: where it comes when, and how it goes on after an edit.
#pragma once

#include <functional>
#include <vector>

#include "core/model/pace.hpp"
#include "core/tile/flood.hpp"
#include "sidestep/hazard.hpp"

namespace sidestep {

/// The cells that a spread may still enter. The ground must outlive it.
class SpreadArea {
 public:
  SpreadArea(const Spread& spread, const Ground& ground, Meter& meter);

  [[nodiscard]] FloodArea area() const {
    return {ground_, own_.empty() ? ground_->clear_floor() : own_.data(), gait_, FloodArea::Kind::spread};
  }

 private:
  const Ground* ground_;
  Gait gait_;
  /// Empty if it is the ground's clear floor.
  std::vector<Tile> own_;
};

/// The steps that it has taken when its `sources` are its front.
[[nodiscard]] inline WideTick first_step_of(const Spread& spread) {
  return spread.since ? steps_within(spread.speed, *spread.since - spread.start) : 0;
}

/// The cells of a tile that a spread comes to in one step.
struct Ring {
  Patch patch;
  Tick tick = 0;
  /// Counted from its `start`. It is -1 for cells that are in `reached`.
  WideTick step = -1;
};

/// In order of tick, and each cell once, until `visit` returns false.
void for_each_ring(const Spread& spread, const Ground& ground, Meter& meter,
                   const std::function<bool(const Ring&)>& visit);

/// What a spread has done by the end of a tick.
class SpreadPast {
 public:
  /// Requires a tick that is not before its `start` or its `since`.
  SpreadPast(Spread spread, const Ground& ground, Tick tick, Meter& meter);

  /// The spread with that past, as it goes on among other walls.
  [[nodiscard]] Spread going_on(const Ground& ground, Meter& meter) &&;

 private:
  Spread spread_;
  TileSet front_;
  TileSet deadly_;
};

}  // namespace sidestep
