// A field as an agent with a margin, a clearance, a size or a body sees it.
#pragma once

#include "core/world/field.hpp"
#include "core/world/widening.hpp"

namespace sidestep {

class WidenedField final : public Field {
 public:
  /// `ground` must outlive it.
  WidenedField(Fields fields, const Ground& ground, Widening widening)
      : fields_(std::move(fields)),
        ground_(&ground),
        widening_(widening),
        footprint_(widening.area_footprint(ground)),
        reversed_(footprint_.reversed()) {}

  [[nodiscard]] Span deadly_at(TileIndex tile, Tick tick) const override {
    Span deadly{Window::always()};
    widening_.for_each_part(*ground_, tile, Tile::full(), [&](CostId cost, const Tile& part) {
      const Margin margin = widening_.for_areas(*ground_, cost);
      deadly.cells |= part & footprint_.gather(ground_->layout().origin(tile), [&](TileIndex near, Cell) {
        const Span begun = fields_.onsets->deadly_at(near, tick + margin.before);
        deadly.during &= begun.during.later_by(-margin.before);
        if (!fields_.clearings) {
          return begun.cells;
        }
        const Tick first = widening_.first_counted(margin);
        const Span over = fields_.clearings->deadly_at(near, std::max(tick - margin.after, first));
        deadly.during &=
            Window{over.during.first <= first ? long_ago : over.during.first, over.during.end}.later_by(margin.after);
        return begun.cells & ~over.cells;
      });
    });
    return deadly;
  }

  [[nodiscard]] Tick onset(Cell cell) const override {
    const Window first = times(cell, 0)[0];
    return first.first < first.end ? first.first : forever;
  }

  /// Not for a cut, whose margin goes by the cell's cost.
  [[nodiscard]] std::array<Window, 2> times(Cell cell, Tick from) const override {
    assert(widening_.cut == no_direction);
    const Layout& layout = ground_->layout();
    const Cell origin = layout.origin(layout.tile_of(cell));
    const Margin margin = widening_.for_areas(*ground_);
    const Tick first_counted = std::max(widening_.first_counted(margin), from - margin.after);
    Window first{forever, forever};
    Window last{forever, long_ago};
    footprint_.for_each_near(origin, [&](TileIndex tile, Cell near) {
      const Tile in_reach =
          reversed_.reached(spot_tiles[Layout::spot_of(cell)], origin, near) & footprint_.sources(tile);
      in_reach.for_each([&](Spot spot) {
        const Window own = fields_.deadly_during(Layout::cell_at(near, spot));
        if (own.first != forever && own.end > first_counted) {
          first = own.first < first.first ? own : first;
          last = own.end > last.end || (own.end == last.end && own.first < last.first) ? own : last;
        }
      });
    });
    const auto widened = [&](Window own) { return margin.widened(own) & Window{0, forever}; };
    return first.first == forever ? std::array<Window, 2>{} : std::array{widened(first), widened(last)};
  }

  void append_changes(std::vector<Window>& changes) const override {
    std::vector<Window> own;
    fields_.onsets->append_changes(own);
    for (const Window change : own) {
      changes.push_back({earlier(change.first, ground_->costs().highest()), earlier(change.end, 0) + 1});
    }
    if (own.clear(); fields_.clearings) {
      fields_.clearings->append_changes(own);
    }
    for (const Window change : own) {
      changes.push_back(change.later_by(widening_.for_areas(*ground_).after));
    }
  }

  [[nodiscard]] std::size_t work() const override { return 2 + 16 * (footprint_.tiles_in_reach() - 1); }

 private:
  [[nodiscard]] Tick earlier(Tick tick, CostId cost) const {
    return tick == forever ? forever : std::max<Tick>(tick - widening_.for_areas(*ground_, cost).before, 0);
  }

  Fields fields_;
  const Ground* ground_;
  Widening widening_;
  Footprint footprint_;
  Footprint reversed_;
};

}  // namespace sidestep
