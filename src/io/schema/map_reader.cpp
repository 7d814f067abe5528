#include "io/schema/map_reader.hpp"

#include "io/schema/floors.hpp"
#include "io/schema/map_rows.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {
namespace {

/// YAML drops a row that begins with `#` unless it is well inside a block, so count the lines that look like rows.
void refuse_lost_rows(const Node& name, const Grid& grid) {
  std::string_view rest = name.source_text();
  take_until(rest, '\n');
  for (int rows = 0; !rest.empty();) {
    const std::string_view line = trimmed(take_until(rest, '\n'));
    if (!line.empty() && (!is_map_row(line) || (grid.width() > 0 && std::ssize(line) != grid.width()))) {
      return;
    }
    if (!line.empty() && ++rows > grid.height()) {
      name.fail(concat("YAML takes rows of ", in_quotes(name.text()),
                       " for comments; put '|' after the floor's name, and indent all its rows alike"));
    }
  }
}

Scenario read_floors(const Node& list, const MapFileReader& read_map_file, FloorFrames& frames, Loader& loader) {
  if (!list.is_map() || list.size() == 0) {
    list.fail_expecting("the name of each floor, with its map");
  }
  std::vector<FloorMap> floors;
  int width = -1;
  int height = 0;
  for (const auto& [name, map] : list.members()) {
    FloorFrames inner;
    loader.charge(2 * sizeof(FloorMap));
    if (map.is_null()) {
      refuse_lost_rows(name, Grid{});
    }
    const FloorMap& floor =
        floors.emplace_back(FloorMap{std::string{name.text()}, read_map(map, read_map_file, inner, loader)});
    if (map.is_scalar()) {
      refuse_lost_rows(name, floor.content.grid);
    }
    if (floor.content.frame) {
      frames.emplace(floor.name, *floor.content.frame);
    }
    width += 1 + floor.content.grid.width();
    height = std::max(height, floor.content.grid.height());
    blame(list, [&] { require_joined_size(width, height); });
  }
  return blame(list, [&] { return join_floors(std::move(floors), loader); });
}

}  // namespace

Scenario read_map(const Node& map, const MapFileReader& read_map_file, FloorFrames& frames, Loader& loader) {
  if (map.has("floors")) {
    map.expect_keys({"floors"});
    return read_floors(map.at("floors"), read_map_file, frames, loader);
  }
  return map.is_map() ? read_map_file(map) : read_map_rows(map, loader);
}

}  // namespace sidestep::formats
