#include "core/tile/costs.hpp"

#include "core/model/validate.hpp"

namespace sidestep {

Costs::Costs(std::span<const Terrain> terrain, std::span<const Link> links, const Layout& layout, Reservation& memory,
             Meter& meter)
    : denominator_(common_denominator(terrain, links)), numerators_{denominator_} {
  const auto list = [this](const auto& entry) { numerators_.push_back(numerator_of(entry.cost.value_or(Cost{}))); };
  std::for_each(terrain.begin(), terrain.end(), list);
  std::for_each(links.begin(), links.end(), list);
  std::sort(numerators_.begin(), numerators_.end());
  numerators_.erase(std::unique(numerators_.begin(), numerators_.end()), numerators_.end());
  if (all_one() || terrain.empty()) {
    return;
  }

  memory.add(layout.size() * (sizeof(TileCosts) + sizeof(Tile) + 2 * sizeof(Part)));
  tiles_.resize(layout.size());
  TileSet cells;
  for (const Terrain& entry : terrain) {
    if (!entry.cost) {
      continue;
    }
    to_tile_set(entry.cells, layout, meter, cells);
    for (const Patch& patch : cells) {
      std::vector<Part>& parts = tiles_[patch.tile].parts;
      const std::size_t room = parts.capacity();
      paint(patch, *entry.cost);
      memory.add((parts.capacity() - room) * sizeof(Part));
      meter.spend(parts.size());
    }
  }
  slow_.resize(tiles_.size());
  for (TileIndex tile = 0; tile < tiles_.size(); ++tile) {
    if (tiles_[tile].parts.size() > 1) {
      memory.add(no_spot);
      meter.spend(32);
    }
    finish(tile);
  }
}

bool Costs::has_room_for(Cost cost) const {
  return cost == Cost{} || (!tiles_.empty() && denominator_ % cost.denominator() == 0 &&
                            std::ranges::binary_search(numerators_, numerator_of(cost)));
}

void Costs::reset(TileIndex tile, const Costs& original) {
  if (!tiles_.empty()) {
    tiles_[tile].parts = original.tiles_[tile].parts;
  }
}

void Costs::paint(const Patch& patch, Cost cost) {
  if (tiles_.empty()) {
    return;
  }
  std::vector<Part>& parts = tiles_[patch.tile].parts;
  const CostId id = id_of(cost);
  // Most cells are painted once, and so are taken from the first part.
  Tile rest = patch.cells;
  for (auto part = parts.begin(); rest.any();) {
    const Tile taken = part->cells & rest;
    rest &= ~taken;
    part->cells &= ~taken;
    part = part->cells.any() ? part + 1 : parts.erase(part);
  }
  const auto same = std::ranges::find(parts, id, &Part::cost);
  same == parts.end() ? parts.push_back({patch.cells, id}) : void(same->cells |= patch.cells);
}

void Costs::finish(TileIndex tile) {
  if (tiles_.empty()) {
    return;
  }
  auto& [parts, part_at] = tiles_[tile];
  const auto plain = std::ranges::find(parts, CostId{0}, &Part::cost);
  slow_[tile] = plain == parts.end() ? Tile::full() : ~plain->cells;
  part_at.assign(parts.size() > 1 ? no_spot : 0, 0);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    parts[i].cells.for_each([i, &at = part_at](Spot spot) { at[spot] = static_cast<std::uint8_t>(i); });
  }
}

CostId Costs::id_of(Cost cost) const {
  return static_cast<CostId>(std::lower_bound(numerators_.begin(), numerators_.end(), numerator_of(cost)) -
                             numerators_.begin());
}

void Costs::write_ids(TileIndex tile, std::span<std::uint8_t, no_spot> ids) const {
  if (count_in(tile) == 1) {
    std::ranges::fill(ids, static_cast<std::uint8_t>(at(tile, 0)));
    return;
  }
  std::ranges::transform(tiles_[tile].part_at, ids.begin(), [parts = tiles_[tile].parts.data()](std::uint8_t part) {
    return static_cast<std::uint8_t>(parts[part].cost);
  });
}

}  // namespace sidestep
