#include "show/scene/raster.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "core/model/grid_bits.hpp"

namespace sidestep::render {

Raster Raster::of(const Grid& grid, std::size_t max_samples) {
  for (int block = 1;; ++block) {
    const Raster raster{block, (grid.width() + block - 1) / block, (grid.height() + block - 1) / block};
    if (raster.size() <= std::max<std::size_t>(max_samples, 1)) {
      return raster;
    }
  }
}

std::vector<Tick> Raster::sample(const std::vector<Tick>& ticks, const Grid& grid) const {
  std::vector<Tick> sampled;
  sampled.reserve(size());
  for (const auto [x, y] : CellsIn{{0, 0, width, height}}) {
    sampled.push_back(ticks[(static_cast<std::size_t>(y) * grid.width() + x) * block]);
  }
  return sampled;
}

std::vector<int> wall_shares(const Grid& grid, const Raster& raster) {
  std::vector<int> shares(raster.size());
  for (int y = 0; y < grid.height(); ++y) {
    int x = 0;
    for (const std::uint8_t byte : GridBits::walls_of_row(grid, y)) {
      for (unsigned bits = byte; bits != 0; bits &= bits - 1) {
        ++shares[raster.index_of({x + std::countr_zero(bits), y})];
      }
      x += 8;
    }
  }
  const int area = raster.block * raster.block;
  for (int& share : shares) {
    share = static_cast<int>((std::int64_t{share} * solid_wall + area - 1) / area);
  }
  return shares;
}

Table Table::of(const std::vector<Tick>& samples, Tick missing) {
  std::unordered_map<Tick, int> rank_of;
  Table table;
  for (const Tick tick : samples) {
    if (tick != missing && rank_of.try_emplace(tick).second) {
      table.values.push_back(tick);
    }
  }
  std::ranges::sort(table.values);
  int rank = 0;
  for (const Tick tick : table.values) {
    rank_of[tick] = rank++;
  }
  table.ranks = mapped(samples, [&](Tick tick) { return tick == missing ? absent : rank_of[tick]; });
  return table;
}

std::vector<std::vector<Rect>> rects_by_group(const std::vector<int>& groups, int width, std::size_t count) {
  std::vector<std::vector<Rect>> rects(count);
  std::vector<std::size_t> above(width);  // For each column, the rectangle of the last run that began there.
  for (int y = 0; static_cast<std::size_t>(y) * width < groups.size(); ++y) {
    const auto row = groups.begin() + static_cast<std::ptrdiff_t>(y) * width;
    for (int x = 0, run = 0; x < width; x += run) {
      const int group = row[x];
      run = static_cast<int>(std::find_if(row + x, row + width, [&](int other) { return other != group; }) - row) - x;
      if (group == absent) {
        continue;
      }
      std::vector<Rect>& own = rects[group];
      Rect* const last = above[x] < own.size() ? &own[above[x]] : nullptr;
      if (last != nullptr && last->x == x && last->width == run && last->y + last->height == y) {
        ++last->height;
      } else {
        above[x] = own.size();
        own.push_back({x, y, run, 1});
      }
    }
  }
  return rects;
}

std::vector<Rect> rects_where(const Grid& grid, Rect area, bool is_floor) {
  std::vector<int> groups;
  for (const Cell cell : CellsIn{area}) {
    groups.push_back(grid.is_floor(cell) == is_floor ? 0 : absent);
  }
  std::vector<Rect> rects = rects_by_group(groups, area.width, 1).front();
  for (Rect& rect : rects) {
    rect.x += area.x;
    rect.y += area.y;
  }
  return rects;
}

}  // namespace sidestep::render
