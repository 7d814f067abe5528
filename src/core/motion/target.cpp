#include "core/motion/target.hpp"

namespace sidestep {

TileSet floor_among(const Cells& cells, const Ground& ground, Meter& meter) {
  return ground.floor_covering(cells, meter);
}

Target::Target(const Cells& cells, AtGoal at_goal, const Dangers& dangers, const IndexSet& keys, Meter& meter)
    : cells_(floor_among(cells, dangers.ground(), meter)) {
  if (at_goal == AtGoal::stay) {
    opening_tick_ = forever;
    for (Patch& patch : cells_) {
      find_openings(dangers, keys, patch, meter);
    }
    std::erase_if(cells_, [](const Patch& patch) { return !patch.cells.any(); });
  }
}

/// Also drops from the patch the cells that are never safe for good.
void Target::find_openings(const Dangers& dangers, const IndexSet& keys, Patch& patch, Meter& meter) {
  std::array<Tick, no_spot> clears;  // NOLINT(*-member-init): only the patch's cells are used
  patch.cells.for_each([&](Spot spot) { clears[spot] = 0; });
  const auto note = [&clears](const Threat& threat) {
    threat.cells.for_each(
        [&](Spot spot) { clears[spot] = std::max(clears[spot], threat.recurs ? forever : threat.during.end); });
  };
  dangers.find_threats(keys, patch.tile, patch.cells, 0, note, meter);

  Tile open{};
  for (Tile rest = patch.cells; rest.any(); rest &= ~open) {
    Tick tick = forever;
    rest.for_each([&](Spot spot) { tick = std::min(tick, clears[spot]); });
    if (tick == forever) {
      break;
    }
    rest.for_each([&](Spot spot) { open |= spot_tiles[clears[spot] == tick ? spot : no_spot]; });
    openings_.push_back({patch.tile, tick, open});
    opening_tick_ = std::min(opening_tick_, tick);
    last_opening_tick_ = std::max(last_opening_tick_, tick);
    meter.spend(static_cast<std::size_t>(rest.count()));
  }
  patch.cells = open;
}

Tick Target::closing_tick(const Dangers& dangers, const IndexSet& keys, Meter& meter) const {
  Tick last = 0;
  for (const Patch& patch : cells_) {
    std::array<Tick, no_spot> closes;  // NOLINT(*-member-init): only the patch's cells are used
    patch.cells.for_each([&](Spot spot) { closes[spot] = forever; });
    const auto note = [&closes](const Threat& threat) {
      (threat.during.end == forever ? threat.cells : Tile{}).for_each([&](Spot spot) {
        closes[spot] = std::min(closes[spot], threat.during.first);
      });
    };
    dangers.find_threats(keys, patch.tile, patch.cells, 0, note, meter);
    patch.cells.for_each([&](Spot spot) { last = std::max(last, closes[spot]); });
    if (last == forever) {
      break;
    }
  }
  return last;
}

const Tile& Target::opened(const Patch& patch, Tick tick) const {
  const auto later = std::partition_point(openings_.begin(), openings_.end(), [&](const Opening& opening) {
    return std::pair{opening.tile, opening.tick} <= std::pair{patch.tile, tick};
  });
  return later != openings_.begin() && later[-1].tile == patch.tile ? later[-1].cells : spot_tiles[no_spot];
}

}  // namespace sidestep
