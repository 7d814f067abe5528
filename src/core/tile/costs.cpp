#include "core/tile/costs.hpp"

#include "core/model/validate.hpp"

namespace sidestep {

void Costs::TileCosts::paint(const Tile& cells, CostId cost) {
  bool known = false;
  for (Part& part : parts) {
    part.cells = part.cost == cost ? part.cells | cells : part.cells & ~cells;
    known = known || part.cost == cost;
  }
  std::erase_if(parts, [](const Part& part) { return !part.cells.any(); });
  if (!known) {
    parts.push_back({cells, cost});
  }
}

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
      tiles_[patch.tile].paint(patch.cells, id_of(*entry.cost));
      memory.add((parts.capacity() - room) * sizeof(Part));
      meter.spend(parts.size());
    }
  }
  for (TileCosts& costs : tiles_) {
    const auto plain = std::ranges::find(costs.parts, CostId{0}, &Part::cost);
    slow_.push_back(plain == costs.parts.end() ? Tile::full() : ~plain->cells);
    if (costs.parts.size() > 1) {
      memory.add(no_spot);
      costs.part_at.resize(no_spot);
      for (std::size_t i = 0; i < costs.parts.size(); ++i) {
        costs.parts[i].cells.for_each([&](Spot spot) { costs.part_at[spot] = static_cast<std::uint8_t>(i); });
      }
      meter.spend(32);
    }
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
