// A tick for each cell, as numbers or as bands of colour.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/model/pace.hpp"
#include "show/terminal/report.hpp"
#include "show/terminal/screen.hpp"
#include "show/words/words.hpp"

namespace sidestep::terminal {
namespace {

/// From dark violet through teal to yellow: lightness alone tells them apart.
constexpr std::array<Colour, 10> band_colours{"97;48;5;53", "97;48;5;54", "97;48;5;60",  "97;48;5;25",  "97;48;5;30",
                                              "30;48;5;36", "30;48;5;72", "30;48;5;113", "30;48;5;149", "30;48;5;226"};
constexpr Colour forever_colour = "30;48;5;230";

class HeatMap {
 public:
  HeatMap(const Scenario& scenario, const TickMap& map, const Screen& screen, report::TimeUnit unit)
      : grid_(&scenario.grid), floors_(scenario.floors), map_(&map), screen_(&screen), unit_(unit) {
    const Grid& grid = scenario.grid;
    for (const Tick tick : map.ticks) {
      if (tick > TickMap::undecided && tick != forever) {
        least_ = std::min(least_, tick);
        greatest_ = std::max(greatest_, tick);
      }
    }
    if (greatest_ < least_) {
      least_ = greatest_ = 0;
    }
    band_ticks_ = narrowed((WideTick{greatest_} - least_) / band_colours.size() + 1);
    width_ = 1 + static_cast<int>(std::max(unit.text(least_).size(), unit.text(greatest_).size()));
    numbers_ = grid.width() * width_ <= screen.columns && grid.height() <= screen.rows;
    if (!numbers_) {
      const auto stride_for = [](int cells, int room) { return (cells + room - 1) / std::max(room, 1); };
      const int narrow = std::max(stride_for(grid.width(), screen.columns), stride_for(grid.height(), screen.rows));
      const int wide = std::max(stride_for(grid.width(), std::max(screen.columns / 2, 1)), narrow);
      width_ = narrow == 1 && wide > 1 ? 1 : 2;
      stride_ = width_ == 1 ? 1 : wide;
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text = floor_headings(floors_, static_cast<double>(width_) / stride_, *screen_);
    for (int y = 0; y < grid_->height(); y += stride_) {
      for (int x = 0; x < grid_->width(); x += stride_) {
        text += draw(sample_at({x, y}));
      }
      end_line(text);
    }
    return text + legend();
  }

 private:
  /// The cell that stands for the block with this corner: the one with the lowest tick, else one of floor.
  /// An undecided cell counts as lowest.
  [[nodiscard]] Cell sample_at(Cell corner) const {
    Cell best = corner;
    for (const Cell cell : CellsIn{*common_part({corner.x, corner.y, stride_, stride_}, area_of(*grid_))}) {
      const Tick tick = map_->at(cell);
      const Tick lowest = map_->at(best);
      if (tick == TickMap::none ? !grid_->is_floor(best) : lowest == TickMap::none || tick < lowest) {
        best = cell;
      }
    }
    return best;
  }

  [[nodiscard]] std::string_view forever_sign() const { return screen_->unicode ? "∞" : "+"; }

  [[nodiscard]] std::string repeated(std::string_view glyph) const {
    std::string text;
    for (int column = 0; column < width_; ++column) {
      text += glyph;
    }
    return text;
  }

  [[nodiscard]] std::string draw(Cell cell) const {
    const Tick tick = map_->at(cell);
    const std::string padding(static_cast<std::size_t>(width_ - 1), ' ');
    if (report::between_floors(floors_, cell)) {
      return repeated(" ");
    }
    if (!grid_->is_floor(cell)) {
      return screen_->paint(repeated(screen_->unicode ? "█" : "#"), colours::wall);
    }
    if (tick == TickMap::none) {
      return padding + screen_->paint(".", colours::faint);
    }
    if (tick == TickMap::undecided) {
      return padding + screen_->paint("?", colours::doubtful);
    }
    if (tick == forever) {
      return screen_->paint(padding + std::string(forever_sign()), forever_colour);
    }
    const auto band = static_cast<std::size_t>((WideTick{tick} - least_) / band_ticks_);
    return screen_->paint(numbers_ ? fmt::format("{:>{}}", unit_.text(tick), width_) : repeated(band_sign(band)),
                          band_colours.at(band));
  }

  /// Where there is colour, it says all.
  [[nodiscard]] std::string band_sign(std::size_t band) const { return screen_->colour ? " " : std::to_string(band); }

  [[nodiscard]] std::string legend() const {
    std::vector<std::string> entries;
    for (std::size_t band = 0; !numbers_ && band < band_colours.size(); ++band) {
      const Tick first = narrowed(least_ + WideTick{band_ticks_} * band);
      const Tick last = std::min(saturated_sum(first, band_ticks_ - 1), greatest_);
      if (first <= greatest_) {
        entries.push_back(fmt::format(
            "{}{} {}", screen_->paint(repeated(band_sign(band)), band_colours.at(band)), screen_->colour ? "" : ":",
            unit_.text(first) + (first == last ? "" : " to " + unit_.text(last)) + (unit_.tick_seconds ? " s" : "")));
      }
    }
    if (std::ranges::find(map_->ticks, forever) != map_->ticks.end()) {
      entries.push_back(screen_->paint(forever_sign(), forever_colour) + " forever");
    }
    entries.emplace_back(". never");
    if (std::ranges::find(map_->ticks, TickMap::undecided) != map_->ticks.end()) {
      entries.push_back(screen_->paint("?", colours::doubtful) + " not settled");
    }
    std::string text = flowed(entries, "   ", screen_->columns);
    if (stride_ > 1) {
      text +=
          fmt::format("Each mark is the lowest of {0} by {0} cells: --csv, --png and --html have them all.\n", stride_);
    }
    return text;
  }

  const Grid* grid_;
  std::span<const Floor> floors_;
  const TickMap* map_;
  const Screen* screen_;
  report::TimeUnit unit_;
  Tick least_ = forever;
  Tick greatest_ = TickMap::none;
  Tick band_ticks_ = 1;
  bool numbers_ = true;
  /// The columns that a mark takes, and the cells a side that it stands for.
  int width_ = 1;
  int stride_ = 1;
};

}  // namespace

std::string heat_map(const Scenario& scenario, const TickMap& map, const Screen& screen, report::TimeUnit unit) {
  return HeatMap(scenario, map, screen, unit).text();
}

}  // namespace sidestep::terminal
