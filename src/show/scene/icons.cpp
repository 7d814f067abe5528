#include "show/scene/icons.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace sidestep::render {
namespace {

/// From Icon::slow on, with the centre at 44.
constexpr std::array<std::string_view, icon_count - static_cast<int>(Icon::slow)> drawings{
    "142333556574",        "031222333526160503 348486 6466",
    "22142647667462 4144", "2464672724 3432415254",
    "2127 4147 6167",      "171535335351717717",
    "4174471441 4444",     "4145 234563 1777",
    "226274471422 1474",   "243672"};

/// Reads strokes that have a space between them. Each is a run of points, and a point is two digits: x, then y.
std::vector<Segment> centred(std::string_view strokes) {
  const auto point = [&](std::size_t at) { return Cell{strokes[at] - '4', strokes[at + 1] - '4'}; };
  std::vector<Segment> segments;
  for (std::size_t at = 0; at + 4 <= strokes.size(); at += strokes[at + 2] == ' ' ? 3 : 2) {
    if (strokes[at + 2] != ' ') {
      segments.emplace_back(point(at), point(at + 2));
    }
  }
  return segments;
}

}  // namespace

std::vector<Segment> segments_of(Icon icon) {
  if (icon >= Icon::slow) {
    return centred(drawings.at(static_cast<std::size_t>(icon) - static_cast<std::size_t>(Icon::slow)));
  }
  const auto ways = static_cast<unsigned>(icon);
  std::vector<Segment> segments = centred(ways == 0 ? "2266 6226" : "");
  // The arrow to the right, turned clockwise for each further way.
  std::vector<Segment> arrow = centred(std::has_single_bit(ways) ? "325436" : "637465");
  for (unsigned way = 1; way <= ways; way *= 2) {
    for (auto& [from, to] : arrow) {
      if ((ways & way) != 0) {
        segments.emplace_back(from, to);
      }
      from = {-from.y, from.x};
      to = {-to.y, to.x};
    }
  }
  return segments;
}

std::string icon_path(Icon icon) {
  std::string path;
  Cell last{99, 99};
  for (const auto& [from, to] : segments_of(icon)) {
    path += fmt::format("{}L{} {}", from == last ? "" : fmt::format("M{} {}", from.x, from.y), to.x, to.y);
    last = to;
  }
  return path;
}

}  // namespace sidestep::render
