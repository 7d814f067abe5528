#include "core/world/edited_map.hpp"

#include <map>
#include <tuple>

namespace sidestep {
namespace {

/// The settings of `over`, and those of `under` that it lacks.
Terrain painted_over(const Terrain& under, const Terrain& over) {
  const auto top = [&](auto Terrain::*setting) { return over.*setting ? over.*setting : under.*setting; };
  return {{},
          top(&Terrain::cost),
          top(&Terrain::enter),
          top(&Terrain::leave),
          top(&Terrain::drain),
          top(&Terrain::refill),
          top(&Terrain::slide),
          top(&Terrain::sight)};
}

void add_paint(std::vector<Paint>& paints, Tile cells, const Terrain& entry) {
  std::vector<Paint> added;
  for (Paint& paint : paints) {
    if (const Tile shared = paint.cells & cells; shared.any()) {
      added.push_back({shared, painted_over(paint.settings, entry)});
      paint.cells &= ~shared;
      cells &= ~shared;
    }
  }
  added.push_back({cells, painted_over({}, entry)});
  for (Paint& paint : added) {
    const auto same = std::ranges::find(paints, paint.settings, &Paint::settings);
    same == paints.end() ? paints.push_back(std::move(paint)) : void(same->cells |= paint.cells);
  }
  std::erase_if(paints, [](const Paint& paint) { return !paint.cells.any(); });
}

/// Orders the combinations of settings.
auto rank_of(const Terrain& settings) {
  const auto ways = [](std::optional<Directions> given) {
    const Directions allowed = given.value_or(Directions{});
    return std::tuple{given.has_value(), allowed.right, allowed.down, allowed.left, allowed.up};
  };
  const Cost cost = settings.cost.value_or(Cost::zero());
  return std::tuple{cost.denominator(), cost.numerator(), ways(settings.enter), ways(settings.leave),
                    settings.drain,     settings.refill,  settings.slide,       settings.sight};
}

}  // namespace

void EditedMap::paint(const Patch& patch, const Terrain& entry) {
  add_paint(tiles_.edit(patch.tile).paints, patch.cells, entry);
}

template <class Visitor>
void EditedMap::for_each_edit(Visitor visit) const {
  tiles_.for_each_difference(PersistentArray<TileEdit>(original_->layout().size()),
                             [&](std::size_t tile) { visit(static_cast<TileIndex>(tile), *tiles_.find(tile)); });
}

const Grid& EditedMap::grid() const {
  std::call_once(has_grid_, [this] {
    grid_ = original_->grid();
    for_each_edit(
        [this](TileIndex tile, const TileEdit&) { set_floor(grid_, original_->layout().origin(tile), floor(tile)); });
  });
  return grid_;
}

const std::vector<Terrain>& EditedMap::terrain() const {
  std::call_once(has_terrain_, [this] {
    const Layout& layout = original_->layout();
    Budget budget(no_limits());
    Meter meter(budget);
    std::map<TileIndex, std::vector<Paint>> paints;
    TileSet cells;
    for (const Terrain& entry : original_->terrain()) {
      to_tile_set(entry.cells, layout, meter, cells);
      std::ranges::for_each(cells, [&](const Patch& patch) { add_paint(paints[patch.tile], patch.cells, entry); });
    }
    for_each_edit([&](TileIndex tile, const TileEdit& edit) {
      for (const Paint& paint : edit.paints) {
        add_paint(paints[tile], paint.cells, paint.settings);
      }
    });
    std::map<decltype(rank_of({})), Terrain> entries;
    for (const auto& [tile, parts] : paints) {
      for (const Paint& paint : parts) {
        add_cells({tile, paint.cells}, layout,
                  entries.try_emplace(rank_of(paint.settings), paint.settings).first->second.cells);
      }
    }
    entries.erase(rank_of({}));
    for (auto& [rank, entry] : entries) {
      terrain_.push_back(std::move(entry));
    }
  });
  return terrain_;
}

std::shared_ptr<const Ground> GroundPool::ground_of(const std::shared_ptr<const EditedMap>& map) {
  if (is_at(map)) {
    return loan_;
  }
  map_.reset();
  loan_.reset();
  std::unique_ptr<Copy> copy = spare_->exchange(nullptr);
  if (copy == nullptr) {
    copy = std::make_unique<Copy>(Copy{map->original(), PersistentArray<TileEdit>(map->original().layout().size())});
  }
  const TileEdit none;
  map->tiles().for_each_difference(copy->tiles, [&](std::size_t tile) {
    const TileEdit* edit = map->tiles().find(tile);
    copy->ground.set_tile(static_cast<TileIndex>(tile), map->original(), edit != nullptr ? *edit : none);
  });
  copy->tiles = map->tiles();
  // Each loan has an owner of its own, by which a kept flood knows its ground.
  const std::shared_ptr<Copy> owner(copy.release(),
                                    [spare = spare_](Copy* back) { spare->exchange(std::unique_ptr<Copy>(back)); });
  loan_ = {owner, &owner->ground};
  map_ = map;
  return loan_;
}

}  // namespace sidestep
