// A map after edits: a Ground, and the tiles that differ from it.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/tile/ground.hpp"
#include "core/world/persistent_array.hpp"

namespace sidestep {

/// Copies share storage, and a change costs in proportion to its tiles. It must not change once it is shared.
class EditedMap {
 public:
  explicit EditedMap(std::shared_ptr<const Ground> original)
      : original_(std::move(original)), tiles_(original_->layout().size()) {}
  EditedMap(const EditedMap& other) : original_(other.original_), tiles_(other.tiles_) {}
  EditedMap& operator=(const EditedMap&) = delete;

  [[nodiscard]] const Ground& original() const { return *original_; }
  [[nodiscard]] const PersistentArray<TileEdit>& tiles() const { return tiles_; }

  [[nodiscard]] int width() const { return original_->grid().width(); }
  [[nodiscard]] int height() const { return original_->grid().height(); }
  [[nodiscard]] bool is_floor(Cell cell) const {
    return original_->grid().contains(cell) && floor(original_->layout().tile_of(cell)).has(Layout::spot_of(cell));
  }
  [[nodiscard]] Tile floor(TileIndex tile) const {
    const TileEdit* edit = tiles_.find(tile);
    return edit == nullptr ? original_->floor()[tile] : original_->floor()[tile] ^ edit->flipped;
  }

  void flip(const Patch& patch) {
    Tile& flipped = tiles_.edit(patch.tile).flipped;
    flipped = flipped ^ patch.cells;
  }
  void set_gates(TileIndex tile, GateCells gates) { tiles_.edit(tile).gates = gates; }
  void paint(const Patch& patch, const Terrain& entry);

  /// These two cost in proportion to the map when they are first asked for.
  [[nodiscard]] const Grid& grid() const;
  /// One entry for each combination of settings, so it does not grow with the edits.
  [[nodiscard]] const std::vector<Terrain>& terrain() const;

 private:
  template <class Visitor>
  void for_each_edit(Visitor visit) const;

  std::shared_ptr<const Ground> original_;
  PersistentArray<TileEdit> tiles_;
  mutable std::once_flag has_grid_;
  mutable Grid grid_;
  mutable std::once_flag has_terrain_;
  mutable std::vector<Terrain> terrain_;
};

/// Lends the Ground of any edit of one original. Searches need its planes in one piece, so the edits take turns in one
/// copy, in which only the tiles that differ are set. While that is on loan for one edit, another needs a new copy.
class GroundPool {
 public:
  /// Not for two threads at once, though a loan may end on any.
  [[nodiscard]] std::shared_ptr<const Ground> ground_of(const std::shared_ptr<const EditedMap>& map);
  /// Whether the last loan was for this map, so that another costs nothing.
  [[nodiscard]] bool is_at(const std::shared_ptr<const EditedMap>& map) const { return map_ == map; }

 private:
  struct Copy {
    Ground ground;
    PersistentArray<TileEdit> tiles;
  };
  /// Where a copy waits between loans.
  struct Spare {
    std::mutex mutex;
    std::unique_ptr<Copy> copy;

    std::unique_ptr<Copy> exchange(std::unique_ptr<Copy> other) {
      const std::scoped_lock lock(mutex);
      return std::exchange(copy, std::move(other));
    }
  };

  std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
  std::shared_ptr<const EditedMap> map_;
  std::shared_ptr<const Ground> loan_;
};

}  // namespace sidestep
