#include "core/tile/effects.hpp"

namespace sidestep {

Effects::Effects(std::span<const Terrain> terrain, const Layout& layout, Reservation& memory, Meter& meter) {
  constexpr std::size_t bytes_per_kind = 2 * sizeof(OfCell) + 64;
  TileSet cells;
  for (const Terrain& entry : terrain) {
    if (!entry.drain && !entry.refill && !entry.slide) {
      continue;
    }
    has_slides_ = has_slides_ || entry.slide.value_or(Slide::none) != Slide::none;
    least_drain_ = entry.drain > 0 ? std::min(least_drain_, *entry.drain) : least_drain_;
    has_refills_ = has_refills_ || entry.refill.value_or(0) > 0;
    page_of_.resize(layout.size());
    to_tile_set(entry.cells, layout, meter, cells);
    for (const Patch& patch : cells) {
      const std::size_t kinds_before = kinds_.size();
      memory.make_room(pages_);
      paint(patch, entry);
      memory.add((kinds_.size() - kinds_before) * bytes_per_kind);
      meter.spend(static_cast<std::size_t>(patch.cells.count()));
    }
  }
}

bool Effects::has_room_for(const Terrain& entry) const {
  return (has_slides_ || entry.slide.value_or(Slide::none) == Slide::none) &&
         (entry.drain.value_or(0) == 0 || entry.drain >= least_drain_) &&
         (has_refills_ || entry.refill.value_or(0) == 0);
}

void Effects::reset(TileIndex tile, const Effects& original) {
  if (!page_of_.empty() && page_of_[tile] != 0) {
    pages_[page_of_[tile] - 1] = original.page_in(tile);
  }
}

void Effects::paint(const Patch& patch, const Terrain& entry) {
  if (page_of_.empty() || (!entry.drain && !entry.refill && !entry.slide)) {
    return;
  }
  if (page_of_[patch.tile] == 0) {
    pages_.emplace_back();
    page_of_[patch.tile] = static_cast<std::uint32_t>(pages_.size());
  }
  Page& page = pages_[page_of_[patch.tile] - 1];
  std::uint32_t before = UINT32_MAX;
  std::uint32_t after = 0;
  patch.cells.for_each([&](Spot spot) {
    if (std::exchange(before, page.kinds[spot]) != page.kinds[spot]) {
      const OfCell kind{static_cast<std::int32_t>(entry.drain.value_or(kinds_[before].drain)),
                        static_cast<std::int32_t>(entry.refill.value_or(kinds_[before].refill)),
                        entry.slide.value_or(kinds_[before].slide)};
      after = kind_ids_.try_emplace(kind, static_cast<std::uint32_t>(kinds_.size())).first->second;
      kinds_.resize(kind_ids_.size(), kind);
    }
    page.kinds[spot] = after;
  });
  page.draining.assign(entry.drain ? patch.cells : Tile{}, entry.drain > 0);
  page.refilling.assign(entry.refill ? patch.cells : Tile{}, entry.refill > 0);
}

}  // namespace sidestep
