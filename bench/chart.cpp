#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "measure.hpp"
#include "sections.hpp"

namespace sidestep::bench {

std::string chart_of(const std::vector<Gain>& gains) {
  constexpr int width = 720;
  constexpr int plot_left = 200;
  constexpr int plot_width = 450;
  constexpr int plot_top = 48;
  constexpr int row_height = 28;
  const int plot_bottom = plot_top + row_height * static_cast<int>(gains.size());

  // The axis is logarithmic and spans whole powers of ten; bars start at 1, so a loss points left.
  int least = 0;
  int most = 1;
  for (const Gain& gain : gains) {
    least = std::min(least, static_cast<int>(std::floor(std::log10(gain.ratio))));
    most = std::max(most, static_cast<int>(std::ceil(std::log10(gain.ratio))));
  }
  const auto x_of = [&](double power) { return plot_left + plot_width * (power - least) / (most - least); };

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" font-family="system-ui, sans-serif" font-size="13">
<style>text {{ fill: #1f2328 }} .paper {{ fill: #fff }} line {{ stroke: #8884 }} .bar {{ fill: #0072b2 }}
@media (prefers-color-scheme: dark) {{ text {{ fill: #e6edf3 }} .paper {{ fill: #0d1117 }} .bar {{ fill: #56b4e9 }} }}</style>
<rect class="paper" width="{0}" height="{1}"/>
<text x="16" y="28" font-size="15" font-weight="600">Sidestep's speed as a multiple of safe-interval A*'s (logarithmic scale)</text>
)",
      width, plot_bottom + 32);
  for (int power = least; power <= most; ++power) {
    svg += fmt::format(R"(<line x1="{0:.1f}" x2="{0:.1f}" y1="{1}" y2="{2}"/>)"
                       R"(<text x="{0:.1f}" y="{3}" text-anchor="middle">{4:g}×</text>)"
                       "\n",
                       x_of(power), plot_top, plot_bottom, plot_bottom + 18, std::pow(10.0, power));
  }
  int y = plot_top;
  for (const Gain& gain : gains) {
    const double left = x_of(std::min(0.0, std::log10(gain.ratio)));
    const double right = x_of(std::max(0.0, std::log10(gain.ratio)));
    svg += fmt::format(R"(<text x="{0}" y="{1}" text-anchor="end">{2}</text>)"
                       R"(<rect class="bar" x="{3:.1f}" y="{4}" width="{5:.1f}" height="18" rx="2"/>)"
                       R"(<text x="{6:.1f}" y="{1}">{7}</text>)"
                       "\n",
                       plot_left - 10, y + 18, gain.name, left, y + 5, right - left, right + 6, ratio_text(gain.ratio));
    y += row_height;
  }
  return svg + "</svg>\n";
}

}  // namespace sidestep::bench
