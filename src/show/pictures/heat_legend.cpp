#include "show/pictures/heat_legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "show/scene/markup.hpp"

namespace sidestep::render {
namespace {

// Every shade has a contrast of at least 3 to 1 with the walls, which are black over a heat map.
/// The hues of viridis, from a lighter violet.
constexpr std::array<Colour, 6> rising{0x7A4FB8, 0x3F7FC4, 0x21A0A0, 0x44BF70, 0xA5DB36, 0xFDE725};
/// From pale to dark, since a short wait is next to none.
constexpr std::array<Colour, 6> congestion{0xFFF0C2, 0xFED976, 0xFDAE4B, 0xFA7F36, 0xEE4B2B, 0xCC1F45};
constexpr std::array<Colour, 2> too_late{0xAD4C08, 0xFDBE85};
constexpr std::array<Colour, 2> in_time{0x1F68C0, 0x8FC3E4};
constexpr Colour endless = 0xD5E9F7;
constexpr Colour unsettled = 0xA9ADB4;
/// Any number of steps up to the most divides the shades evenly, so 0 falls between two of them.
constexpr int most_steps = 6;
constexpr int shade_count = 60;

void append_ramp(std::span<const Colour> stops, int count, std::vector<Colour>& colours) {
  for (int i = 0; i < count; ++i) {
    const double at = static_cast<double>(i * (std::ssize(stops) - 1)) / (count - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    colours.push_back(blend(stops[stop], stops[stop + 1], at - static_cast<double>(stop)));
  }
}

/// The values that the bar shows.
std::span<const Tick> finite_values(const Table& table) {
  const auto& values = table.values;
  return {std::ranges::upper_bound(values, TickMap::undecided), std::ranges::lower_bound(values, forever)};
}

bool is_partial(const Table& table) { return !table.values.empty() && table.values.front() == TickMap::undecided; }

/// The greatest of 1, 2, 5, 10, 20, … and 0.5, 0.2, … that is at most `limit`.
double round_number_within(double limit) {
  const double most = limit * (1 + 1e-9);
  const double power = std::pow(10.0, std::floor(std::log10(most)));
  return power * (5 * power <= most ? 5 : 2 * power <= most ? 2 : 1);
}

/// A multiple of a round `step`, with the decimals that the step has.
std::string round_text(double value, double step) {
  return grouped_digits(
      fmt::format("{:.{}f}", value, std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)))));
}

/// A linear scale from `first` to `last` times a round `step`, in the map's unit. Requires a finite value.
class HeatScale {
 public:
  explicit HeatScale(const HeatMap& map) : tick_(map.unit.tick_seconds.value_or(1)) {
    const std::span<const Tick> values = finite_values(map.table);
    const double least = value_of(values.front());
    const double greatest = value_of(values.back());
    const double low = least > 0.9 * greatest && least < greatest ? least : std::min(least, 0.0);
    const double high = std::max(greatest, 0.0);
    step_ = round_number_within(std::max({(high - low) / most_steps, tick_, 1e-12 * high}));
    for (;; step_ = round_number_within(2.5 * step_)) {
      first_ = static_cast<Tick>(std::floor(low / step_ + 1e-9));
      last_ = std::max(static_cast<Tick>(std::ceil(high / step_ - 1e-9)), first_ + 1);
      last_ += last_ == 0 && greatest >= 0 ? 1 : 0;  // Slack 0 is in time, so it needs room above it.
      if (last_ - first_ <= most_steps) {
        break;
      }
    }
    if (map.kind == Question::slack) {
      append_ramp(too_late, late_shades(), shades_);
      append_ramp(in_time, shade_count - late_shades(), shades_);
    } else {
      append_ramp(map.kind == Question::dispatch ? congestion : rising, shade_count, shades_);
    }
  }

  [[nodiscard]] const std::vector<Colour>& shades() const { return shades_; }

  [[nodiscard]] Colour shade_of(Tick tick) const {
    const double share = (value_of(tick) / step_ - static_cast<double>(first_)) / static_cast<double>(last_ - first_);
    const int shade = std::clamp(static_cast<int>(share * shade_count + 1e-9), 0, shade_count - 1);
    return shades_.at(tick < 0 ? std::min(shade, late_shades() - 1) : std::max(shade, late_shades()));
  }

  /// Fewer, the longer they are.
  [[nodiscard]] std::vector<Legend::Label> labels() const {
    const auto text = [&](Tick mark) { return mark == 0 ? "0" : round_text(static_cast<double>(mark) * step_, step_); };
    const std::size_t longest = std::max(text(first_).size(), text(last_).size());
    std::vector<Legend::Label> labels;
    for (Tick mark = first_; mark <= last_; ++mark) {
      const bool is_end = mark == first_ || mark == last_;
      if (longest <= 4 || mark == 0 || (longest <= 7 && last_ - first_ > 2 ? mark % 2 == 0 : is_end)) {
        labels.push_back({static_cast<double>(mark - first_) / static_cast<double>(last_ - first_), text(mark)});
      }
    }
    return labels;
  }

 private:
  [[nodiscard]] double value_of(Tick tick) const { return static_cast<double>(tick) * tick_; }
  /// Those below 0.
  [[nodiscard]] int late_shades() const {
    return static_cast<int>(std::max<Tick>(-first_, 0) * shade_count / (last_ - first_));
  }

  double tick_;
  double step_ = 1;
  Tick first_ = 0;
  Tick last_ = 1;
  std::vector<Colour> shades_;
};

}  // namespace

std::vector<Colour> heat_colours(const HeatMap& map) {
  std::vector<Colour> colours(is_partial(map.table) ? 1 : 0, unsettled);
  if (const std::span<const Tick> finite = finite_values(map.table); !finite.empty()) {
    const HeatScale scale(map);
    for (const Tick tick : finite) {
      colours.push_back(scale.shade_of(tick));
    }
  }
  colours.resize(map.table.values.size(), endless);
  return colours;
}

Legend legend_of(const HeatMap& map) {
  Legend legend{.title = fmt::format("{} ({})", map.words().quantity, map.unit.name())};
  if (!map.table.values.empty() && map.table.values.back() == forever) {
    legend.swatches.emplace_back(grouped(forever), endless);
  }
  if (is_partial(map.table)) {
    legend.swatches.emplace_back("not settled", unsettled);
  }
  if (!finite_values(map.table).empty()) {
    const HeatScale scale(map);
    legend.bar = scale.shades();
    legend.labels = scale.labels();
  }
  return legend;
}

Legend legend_with_blanks(const Scene& scene, const HeatMap& map) {
  Legend legend = legend_of(map);
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    if (scene.walls[i] == 0 && map.table.ranks[i] == absent) {
      legend.swatches.emplace_back("never", light_colour(Ink::floor));
      break;
    }
  }
  return legend;
}

ScaleBar scale_bar_of(const Scene& scene) {
  const double cell = scene.cell_size.value_or(1);
  const double length = round_number_within(cell * std::max(scene.width / 4.0, 1.0));
  const char* const unit = scene.cell_size ? " m" : length == 1 ? " cell" : " cells";
  return {length / cell, round_text(length, length) + unit};
}

}  // namespace sidestep::render
