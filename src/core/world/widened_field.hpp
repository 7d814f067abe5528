// A field as an agent with a margin, a clearance, a size or a body sees it.
#pragma once

#include "core/world/field.hpp"
#include "core/world/widening.hpp"

namespace sidestep {

class WidenedField final : public Field {
 public:
  /// `ground` must outlive it.
  WidenedField(std::shared_ptr<const Field> field, const Ground& ground, Widening widening)
      : field_(std::move(field)),
        ground_(&ground),
        widening_(widening),
        footprint_(widening.area_footprint(ground)),
        reversed_(footprint_.reversed()) {}

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override {
    Span deadly{Window::always()};
    widening_.for_each_part(*ground_, tile, Tile::full(), [&](CostId cost, const Tile& part) {
      const Tick before = widening_.for_areas(*ground_, cost).before;
      deadly.cells |= part & footprint_.gather(ground_->layout().origin(tile), [&](TileIndex near, Cell) {
        const Span span = field_->deadly_at(near, tick + before);
        deadly.during &= span.during.later_by(-before);
        return span.cells;
      });
    });
    return deadly;
  }

  /// Not for a cut, whose margin goes by the cell's cost.
  [[nodiscard]] Tick onset(Cell cell) const override {
    assert(widening_.cut == no_direction);
    const Layout& layout = ground_->layout();
    const Cell origin = layout.origin(layout.tile_of(cell));
    Tick first = forever;
    footprint_.for_each_near(origin, [&](TileIndex tile, Cell near) {
      const Tile in_reach =
          reversed_.reached(spot_tiles[Layout::spot_of(cell)], origin, near) & footprint_.sources(tile);
      in_reach.for_each([&](Spot spot) { first = std::min(first, field_->onset(Layout::cell_at(near, spot))); });
    });
    return earlier(first, 0);
  }

  void append_changes(std::vector<Window>& changes) const override {
    std::vector<Window> own;
    field_->append_changes(own);
    for (const Window change : own) {
      changes.push_back({earlier(change.first, ground_->costs().highest()), earlier(change.end, 0) + 1});
    }
  }

  [[nodiscard]] std::size_t work() const override { return 2 + 16 * (footprint_.tiles_in_reach() - 1); }

 private:
  [[nodiscard]] Tick earlier(Tick tick, CostId cost) const {
    return tick == forever ? forever : std::max<Tick>(tick - widening_.for_areas(*ground_, cost).before, 0);
  }

  std::shared_ptr<const Field> field_;
  const Ground* ground_;
  Widening widening_;
  Footprint footprint_;
  Footprint reversed_;
};

}  // namespace sidestep
