#include "show/scene/icons.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace sidestep::render {

std::string arrow_icon(unsigned ways) {
  constexpr std::array alone{"325436 ", "634523 ", "563452 ", "254365 "};
  constexpr std::array among_others{"637465 ", "564736 ", "251423 ", "324152 "};
  std::string icon = ways == 0 ? "2266 6226" : "";
  for (unsigned way = 0; way < 4; ++way) {
    icon += (ways >> way & 1U) == 0 ? "" : (std::has_single_bit(ways) ? alone : among_others).at(way);
  }
  return icon;
}

Lines lines_of(std::string_view icon) {
  Lines lines;
  for (std::size_t at = 0; at + 1 < icon.size(); at += 2) {
    if (at == 0 || icon[at] == ' ') {
      at += at == 0 ? 0 : 1;
      lines.emplace_back();
    }
    lines.back().emplace_back(icon[at] - '4', icon[at + 1] - '4');
  }
  return lines;
}

std::string path_data(const Lines& lines) {
  std::string data;
  for (const std::vector<Place>& line : lines) {
    for (const Place& place : line) {
      data += fmt::format("{}{:.7g} {:.7g}", &place == line.data() ? 'M' : 'L', place.x, place.y);
    }
  }
  return data;
}

}  // namespace sidestep::render
