#include "io/schema/table_layout.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/model/limits.hpp"
#include "io/schema/seconds.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {
namespace {

/// Along one axis, the first entry under a cell and the one past the last.
std::pair<std::size_t, std::size_t> entries_under(std::size_t cell, double scale, std::size_t count) {
  const auto first =
      std::min(static_cast<std::size_t>(tick_at_or_before(static_cast<double>(cell) / scale)), count - 1);
  const auto end = static_cast<std::size_t>(tick_at_or_after(static_cast<double>(cell + 1) / scale));
  return {first, std::clamp(end, first + 1, count)};
}

}  // namespace

TableLayout::TableLayout(const Grid& grid, bool begins_at_bottom, double scale)
    : width_(static_cast<std::size_t>(grid.width())),
      height_(static_cast<std::size_t>(grid.height())),
      begins_at_bottom_(begins_at_bottom),
      scale_(scale) {
  const double columns = grid.width() / scale;
  const double rows = grid.height() / scale;
  if (std::max(columns, rows) > limits::side || columns * rows > limits::cells) {
    throw InputError(concat("with cells so small the table would be past the limit of ", limits::side, " a side and ",
                            limits::cells, " in all"));
  }
  columns_ = static_cast<std::size_t>(std::max<Tick>(tick_at_or_after(columns), 1));
  rows_ = static_cast<std::size_t>(std::max<Tick>(tick_at_or_after(rows), 1));
}

std::string TableLayout::note_on_size() const {
  return scale_ == 1 ? "" : concat(" (in the table's cell_size, the map is ", columns_, " by ", rows_, ')');
}

std::vector<Tick> TableLayout::onto_map(std::vector<Tick> table, Loader& loader) const {
  assert(table.size() == columns_ * rows_);
  if (scale_ == 1 && !begins_at_bottom_) {
    return table;
  }
  loader.charge(width_ * height_ * sizeof(Tick));
  std::vector<Tick> ticks(width_ * height_, forever);
  for (std::size_t up = 0; up < height_; ++up) {
    const auto [lowest, past_highest] = entries_under(up, scale_, rows_);
    for (std::size_t level = lowest; level < past_highest; ++level) {
      loader.spend(2 * width_ + columns_ / 8);
      const Tick* row = &table[(begins_at_bottom_ ? level : rows_ - 1 - level) * columns_];
      for (std::size_t x = 0; x < width_; ++x) {
        const auto [first, end] = entries_under(x, scale_, columns_);
        Tick& tick = ticks[(height_ - 1 - up) * width_ + x];
        tick = std::min(tick, *std::min_element(row + first, row + end));
      }
    }
  }
  return ticks;
}

}  // namespace sidestep::formats
