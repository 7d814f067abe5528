#include "core/tile/flood.hpp"

#include <cassert>

namespace sidestep {

/// No flood reaches it.
constexpr Cell off_the_map{-1, -1};

std::size_t Flood::bytes_for(const FloodArea& area) {
  const std::size_t planes = area.banded ? 5 : 2;
  return area.ground->layout().size() *
         (planes * sizeof(Tile) + sizeof(std::uint32_t) + sizeof(TileIndex) + Agenda::bytes_per_tile);
}

void Flood::resume(const FloodArea& area, Meter& meter) {
  charge_.cover(bytes_for(area), meter.budget());
  meter_ = &meter;
}

void Flood::clear(const FloodArea& area) {
  const Layout& layout = area.ground->layout();
  if (layout == state_.layout) {
    for (const TileIndex tile : touched()) {
      state_.planes[0][tile] = state_.planes[1][tile] = {};
      state_.entered[tile] = 0;
      if (state_.area.banded) {
        state_.bands[0][tile] = state_.bands[1][tile] = state_.bands[2][tile] = {};
      }
    }
  } else {
    state_.layout = {};  // So that a failure here is not taken for a usable state.
    state_.planes[0].reset(layout.size());
    state_.planes[1].reset(layout.size());
    state_.bands = {};
    state_.entered.reset(layout.size());
    state_.touched.reset(layout.size());
    state_.agenda.reset(layout);
    state_.layout = layout;
  }
  state_.touched_count = 0;
  state_.steps = 0;
  for (ZeroedArray<Tile>& band : state_.bands) {
    if (area.banded && band.data() == nullptr) {
      band.reset(layout.size());
    }
  }
}

void Flood::start(const FloodArea& area, const TileSet& sources, Meter& meter) {
  assert(!area.banded || area.kind == FloodArea::Kind::undirected ||
         (!area.ground->has_one_way_links() && !area.ground->has_one_way()));
  resume(area, meter);
  clear(area);
  state_.area = area;
  kernel_ = flood_kernel(set_, area);
  state_.agenda.restart(area.gait.diagonal);
  for (const Patch& patch : sources) {
    reach(patch.tile, patch.cells);
  }
}

void Flood::reach(TileIndex tile, const Tile& cells) {
  state_.planes[steps() % 2][tile] |= cells;
  if (state_.area.banded) {
    state_.bands[steps() % 3][tile] |= cells;
  }
  enter(tile);
  state_.agenda.add_change(tile, cells);
}

void Flood::step_tiles() {
  constexpr std::uint32_t steps_between_reviews = 8;
  const bool reviews = ++state_.steps % steps_between_reviews == 0;
  if (reviews) {
    state_.agenda.begin_review();
  }
  kernel_(state_, state_.agenda.tiles(), reviews);
  if (reviews) {
    state_.agenda.end_review();
  }
}

void Flood::step_with_links() {
  const auto [ground, open, gait, kind, banded] = state_.area;
  const bool forward = kind != FloodArea::Kind::backward;
  const bool backward = !forward || (kind == FloodArea::Kind::undirected && ground->has_one_way_links());
  const auto take = [&](std::span<const LinkStep> links, Cell LinkStep::*far) {
    for (const LinkStep& link : links) {
      if (!link.sealed || state_.area.kind != FloodArea::Kind::spread) {
        linked_.push_back(link.*far);
      }
    }
    meter_->spend(links.size());
  };
  linked_.clear();
  for (const TileIndex tile : state_.agenda.tiles()) {
    if (!ground->has_links_in(tile)) {
      continue;
    }
    const Tile cells = state_.planes[0][tile] ^ state_.planes[1][tile];
    (forward ? cells & ground->link_starts(tile) : Tile{}).for_each([&](Spot spot) {
      take(state_.area.ground->links_from(tile, spot), &LinkStep::to);
    });
    (backward ? cells & ground->link_ends(tile) : Tile{}).for_each([&](Spot spot) {
      take(state_.area.ground->links_into(tile, spot), &LinkStep::from);
    });
  }
  step_tiles();
  for (const Cell cell : linked_) {
    const TileIndex tile = state_.layout.tile_of(cell);
    if (const Tile fresh = spot_tiles[Layout::spot_of(cell)] & open[tile] & ~reached(tile); fresh.any()) {
      reach(tile, fresh);
    }
  }
}

void Flood::extend_to(std::uint64_t count) { step_until(count, off_the_map); }

std::optional<std::uint32_t> Flood::extend_to(Cell cell) {
  const bool is_last_step = step_until(UINT64_MAX, cell);
  if (!has_reached(cell)) {
    return std::nullopt;
  }
  return is_last_step || !state_.area.banded ? steps() : banded_distance(cell);
}

/// Counts the steps down to a source.
std::uint32_t Flood::banded_distance(Cell cell) const {
  const Layout& layout = state_.layout;
  const Gait gait = state_.area.gait;
  const Direction count = gait.diagonal ? 8 : 4;
  Place place = layout.place_of(cell);
  std::uint32_t remainder = has(band(0), place) ? 0 : has(band(1), place) ? 1 : 2;
  Direction heading = 0;
  for (std::uint32_t distance = 0;; ++distance) {
    remainder = (remainder + 2) % 3;
    Direction turn = 0;
    while (turn < count && !(has(band(remainder), layout.step(place, heading ^ turn)) &&
                             state_.area.ground->may_pass_corner(place, heading ^ turn, gait.corners))) {
      ++turn;
    }
    if (turn < count) {
      heading ^= turn;
      place = layout.step(place, heading);
      continue;
    }
    const auto links = state_.area.ground->links_from(place / no_spot, place % no_spot);
    const auto down = std::ranges::find_if(
        links, [&](const LinkStep& link) { return has(band(remainder), layout.place_of(link.to)); });
    if (down == links.end()) {
      return distance;
    }
    place = layout.place_of(down->to);
  }
}

}  // namespace sidestep
