#include "core/tile/effects.hpp"

#include <map>

namespace sidestep {

Effects::Effects(std::span<const Terrain> terrain, const Layout& layout, Reservation& memory, Meter& meter) {
  const auto mark = [](Tile& plane, const Tile& painted, std::optional<std::int64_t> amount) {
    plane = (plane & ~(amount ? painted : Tile{})) | (amount > 0 ? painted : Tile{});
  };
  TileSet cells;
  for (const Terrain& entry : terrain) {
    if (!entry.drain && !entry.refill && !entry.slide) {
      continue;
    }
    has_slides_ = has_slides_ || entry.slide.value_or(Slide::none) != Slide::none;
    least_drain_ = entry.drain > 0 ? std::min(least_drain_, *entry.drain) : least_drain_;
    has_refills_ = has_refills_ || entry.refill.value_or(0) > 0;
    page_of_.resize(layout.size());
    std::map<std::uint32_t, std::uint32_t> painted_over;
    const auto paint = [&](std::uint32_t& kind) {
      const auto [painted, is_new] = painted_over.try_emplace(kind, static_cast<std::uint32_t>(kinds_.size()));
      if (is_new) {
        const OfCell before = kinds_[kind];
        memory.make_room(kinds_);
        kinds_.push_back({static_cast<std::int32_t>(entry.drain.value_or(before.drain)),
                          static_cast<std::int32_t>(entry.refill.value_or(before.refill)),
                          entry.slide.value_or(before.slide)});
      }
      kind = painted->second;
    };
    to_tile_set(entry.cells, layout, meter, cells);
    for (const Patch& patch : cells) {
      if (page_of_[patch.tile] == 0) {
        memory.make_room(pages_);
        pages_.emplace_back();
        page_of_[patch.tile] = static_cast<std::uint32_t>(pages_.size());
      }
      Page& page = pages_[page_of_[patch.tile] - 1];
      patch.cells.for_each([&](Spot spot) { paint(page.kinds[spot]); });
      mark(page.draining, patch.cells, entry.drain);
      mark(page.refilling, patch.cells, entry.refill);
      meter.spend(static_cast<std::size_t>(patch.cells.count()));
    }
  }
}

}  // namespace sidestep
