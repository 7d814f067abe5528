#include "show/scene/palette.hpp"

#include <fmt/format.h>

#include <cmath>

namespace sidestep::render {

std::string css_variable(Ink ink) { return fmt::format("var(--{})", ink_name(ink)); }

std::string css_colour(Colour colour) { return fmt::format("#{:06x}", colour); }

std::string css_theme(bool dark) {
  std::string css;
  for (const Swatch& swatch : palette) {
    css += fmt::format("--{}:{};", swatch.name, css_colour(dark ? swatch.dark : swatch.light));
  }
  return css;
}

Colour blend(Colour under, Colour over, double share) {
  Colour mixed = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const double channel = (under >> shift & 0xFFU) * (1 - share) + (over >> shift & 0xFFU) * share;
    mixed |= static_cast<Colour>(std::lround(channel)) << shift;
  }
  return mixed;
}

}  // namespace sidestep::render
