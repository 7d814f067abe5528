// How a banded flood takes many steps at once where its front is very narrow or very long.
#include "core/model/portability.hpp"
#include "core/tile/flood.hpp"
#include "core/tile/shift.hpp"

namespace sidestep {

/// A front of up to so many cells is quicker to move a cell at a time.
constexpr std::size_t narrow_front = 3;
constexpr std::uint32_t steps_between_counts = 64;

/// The tiles of a longer front do not stay in the processor's cache from one step to the next.
constexpr std::size_t long_front = 1'024;
constexpr TileIndex rows_in_strip = 32;
constexpr std::uint32_t steps_in_strips = 12;

bool Flood::step_until(std::uint64_t count, Cell cell) {
  const bool banded = state_.area.banded;
  const bool has_links = !state_.area.ground->links().empty();
  bool is_last_step = false;
  while (steps() < count && !finished() && !has_reached(cell)) {
    const std::size_t tiles = state_.agenda.tiles().size();
    is_last_step = !banded || has_links || tiles <= long_front;
    is_last_step ? step() : step_in_strips();
    if (banded && !state_.area.gait.diagonal && steps() % steps_between_counts == 0 && tiles <= 2 * narrow_front) {
      follow_narrow_front(count, cell);
    }
  }
  return is_last_step;
}

/// Takes several steps in one strip of rows before the next. A step needs the one before it in the rows on either side,
/// so each step's strip lies a row higher than the last.
void Flood::step_in_strips() {
  Agenda& agenda = state_.agenda;
  meter_->spend(steps_in_strips * agenda.tiles().size());
  const TileIndex stride = state_.layout.stride();
  const auto strip_of = [stride](TileIndex tile, std::uint32_t step) { return (tile / stride + step) / rows_in_strip; };
  std::vector<std::vector<TileIndex>> strips(strip_of(static_cast<TileIndex>(state_.layout.size()), steps_in_strips) +
                                             1);
  std::size_t listed = 0;
  const auto list_new_tiles = [&] {
    for (const TileIndex tile : agenda.tiles().subspan(std::exchange(listed, agenda.tiles().size()))) {
      for (std::size_t strip = strip_of(tile, 1); strip <= strip_of(tile, steps_in_strips); ++strip) {
        strips[strip].push_back(tile);
      }
    }
  };
  const std::uint32_t first_step = steps();
  const std::size_t first_touched = state_.touched_count;
  std::vector<TileIndex> tiles;
  agenda.begin_review();
  for (TileIndex strip = 0; strip < strips.size(); ++strip) {
    for (std::uint32_t step = 1; step <= steps_in_strips; ++step) {
      list_new_tiles();
      const TileIndex first = (strip * rows_in_strip - step) * stride;
      tiles.clear();
      std::ranges::copy_if(strips[strip], std::back_inserter(tiles),
                           [&](TileIndex tile) { return tile - first < rows_in_strip * stride; });
      state_.steps = first_step + step;
      kernel_(state_, tiles, step == steps_in_strips);
    }
  }
  agenda.end_review();
  std::ranges::sort(state_.touched.data() + first_touched, state_.touched.data() + state_.touched_count, {},
                    [this](TileIndex tile) { return state_.entered[tile]; });
  counts_.strip_steps += steps_in_strips;
}

/// Goes on a cell at a time for as long as the front is narrow. A tile's step would move just as few.
SIDESTEP_FLATTEN void Flood::follow_narrow_front(std::uint64_t count, Cell cell) {
  int width = 0;
  for_each_fresh([&](TileIndex, const Tile& fresh) { width += fresh.count(); });
  if (width > static_cast<int>(narrow_front)) {
    return;
  }
  const Layout layout = state_.layout;
  std::array<std::array<Place, 4 * narrow_front>, 2> fronts{};
  Place* front = fronts[0].data();
  Place* next = fronts[1].data();
  std::size_t size = 0;
  for_each_fresh([&](TileIndex tile, const Tile& fresh) {
    fresh.for_each([&](Spot spot) { front[size++] = tile * no_spot + spot; });
  });
  for (const TileIndex tile : state_.agenda.tiles()) {
    state_.planes[0][tile] = state_.planes[1][tile] = Tile{reached(tile)};
  }
  state_.agenda.restart(false);

  // It may not be stopped halfway, so it pays afterwards, and in instalments.
  const std::uint32_t first_step = steps();
  std::uint32_t step = first_step;
  count = std::min<std::uint64_t>(count, std::uint64_t{first_step} + 1'024 * steps_between_counts);
  const Tile* open = state_.area.open;
  Tile* even = state_.planes[0].data();
  Tile* odd = state_.planes[1].data();
  std::uint32_t* entered = state_.entered.data();
  std::array bands{state_.bands[step % 3].data(), state_.bands[(step + 1) % 3].data(),
                   state_.bands[(step + 2) % 3].data()};
  const Place end = layout.place_of(cell);
  const Ground& ground = *state_.area.ground;
  const auto has_link = [&](Place place) { return ground.has_links_in(place / no_spot); };
  const bool has_links = !ground.links().empty();
  while (size != 0 && size <= narrow_front && step < count && !has(even, end) &&
         !(has_links && std::any_of(front, front + size, has_link))) {
    ++step;
    bands = {bands[1], bands[2], bands[0]};
    std::size_t grown = 0;
    for (const Place from : std::span{front, size}) {
      for_each_direction<4>([&]<Direction direction>() {
        if (const Place to = layout.step(from, direction); has(open, to) && !has(even, to)) {
          set(even, to);
          set(odd, to);
          set(bands[0], to);
          next[grown++] = to;
          if (entered[to / no_spot] == 0) [[unlikely]] {
            state_.steps = step;
            enter(to / no_spot);
          }
        }
      });
    }
    std::swap(front, next);
    size = grown;
  }
  state_.steps = step;
  for (const Place fresh : std::span{front, size}) {
    state_.planes[(step + 1) % 2][fresh / no_spot].flip(fresh % no_spot);
    state_.agenda.add_change(fresh / no_spot, spot_tiles[fresh % no_spot]);
  }
  counts_.narrow_steps += steps() - first_step;
  meter_->spend(steps() - first_step);
}

}  // namespace sidestep
