#include "io/schema/map_marks.hpp"

#include <algorithm>

#include "io/schema/areas.hpp"
#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

bool has_wall_in(const Grid& grid, Rect area) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if (!grid.is_floor({x, y})) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::vector<std::string> doubts_about_marks(const Scenario& scenario, Rect area, const UsedNames& used) {
  std::vector<std::string> causes;
  for (const char* mark : {"1", "X"}) {
    const auto place = scenario.places.find(mark);
    const auto is_its_floor = [&](const Floor& floor) { return floor.name == mark; };
    if (place == scenario.places.end() || used.contains(mark) || std::ranges::any_of(scenario.floors, is_its_floor)) {
      continue;
    }
    std::int64_t count = 0;
    const Cells marked = within(place->second, area);
    for (const Rect rect : marked.rects()) {
      count += std::int64_t{rect.width} * rect.height;
    }
    if (count > 1 && !has_wall_in(scenario.grid, area)) {
      causes.push_back(concat(
          "the map has no '#', and nothing uses the ", count, " cells marked '", mark,
          "', which are read as floor; write '#' for a wall or, if they are floor, give them a name under 'places'"));
    }
  }
  return causes;
}

}  // namespace sidestep::formats
