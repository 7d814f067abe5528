// The MovingAI benchmarks: .map files of terrain, and .scen files of starts and goals.
#include <array>

#include "io/import/readers.hpp"
#include "io/schema/areas.hpp"

namespace sidestep::foreign {
namespace {

/// The blank map that the header describes. Leaves `text` at the first row.
Grid take_map_header(std::string_view& text, const Source& source, Loader& loader) {
  std::optional<std::int64_t> width;
  std::optional<std::int64_t> height;
  for (std::string_view line = take_line(text); !same_word(line, "map"); line = take_line(text)) {
    if (line.empty()) {
      source.fail("the header of a MovingAI map must end with the line 'map'");
    }
    std::string_view value = line;
    const std::string_view key = take_word(value);
    if (same_word(key, "type")) {
      if (!same_word(value, "octile") && !same_word(value, "tile")) {
        source.fail_at(line, concat("MovingAI maps of type ", in_quotes(value), " are not read, only 'octile' ones"));
      }
      continue;
    }
    auto& side = same_word(key, "width") ? width : height;
    if ((!same_word(key, "width") && !same_word(key, "height")) || side || !to_integer(value)) {
      source.fail_at(line,
                     concat("expected 'height N' and 'width N', once each, then 'map', but found ", in_quotes(line)));
    }
    side = to_integer(value);
  }
  if (!width || !height) {
    source.fail(concat("the header lacks the map's ", width ? "height" : "width"));
  }
  return blank_grid(*width, *height, Place(source), loader);
}

/// The walls of `water` are the water's cells.
void read_terrain_row(std::string_view row, int y, Grid& grid, Grid& water, const Source& source) {
  if (std::ssize(row) != grid.width()) {
    source.fail_at(row, concat("row ", y, " has ", counted(row.size(), "cell"), ", but the width is ", grid.width()));
  }
  for (int x = 0; x < grid.width(); ++x) {
    const auto letter = static_cast<char>(row[x] >= 'a' ? row[x] - 'a' + 'A' : row[x]);
    if (letter == '@' || letter == 'O' || letter == 'T' || letter == 'W') {
      (letter == 'W' ? water : grid).set_wall({x, y});
    } else if (letter != '.' && letter != 'G' && letter != 'S' && letter != 'E') {
      source.fail_at(row, concat(in_quotes(row.substr(x, 1)), " in column ", x,
                                 " is not a MovingAI terrain: '.', 'G', 'S' and 'E' are floor, 'W' is water, and "
                                 "'@', 'O' and 'T' are walls"));
    }
  }
}

/// A bit for each direction in which a step into a wet cell or out of a dry one crosses the shore.
unsigned shore_directions(Cell cell, const Grid& grid, const Grid& water) {
  const bool is_wet = !water.is_floor(cell);
  unsigned directions = 0;
  for (unsigned way = 0; way < side_steps.size(); ++way) {
    const auto [dx, dy] = side_steps.at(way);
    const Cell other = is_wet ? Cell{cell.x - dx, cell.y - dy} : Cell{cell.x + dx, cell.y + dy};
    directions |= grid.is_floor(other) && water.is_floor(other) == is_wet ? 1U << way : 0;
  }
  return directions;
}

/// Forbids each step from land into water at both its ends, which also rules out the diagonal ones.
void add_shores(Scenario& scenario, const Grid& water, Loader& loader) {
  const Grid& grid = scenario.grid;
  const auto is_water = [&](Cell cell) { return !water.is_floor(cell); };
  // By the set of directions that is forbidden.
  std::array<Cells, 16> not_entered;
  std::array<Cells, 16> not_left;
  for (const Cell cell : CellsIn{area_of(grid), &loader.meter()}) {
    if (const unsigned forbidden = grid.is_floor(cell) ? shore_directions(cell, grid, water) : 0; forbidden != 0) {
      loader.charge(2 * sizeof(Rect));
      (is_water(cell) ? not_entered : not_left).at(forbidden).add(cell);
    }
  }
  for (unsigned set = 1; set < not_left.size(); ++set) {
    const Directions allowed = ways_in(~set);
    if (!not_entered.at(set).empty()) {
      scenario.terrain.push_back({.cells = std::move(not_entered.at(set)), .enter = allowed});
    }
    if (!not_left.at(set).empty()) {
      scenario.terrain.push_back({.cells = std::move(not_left.at(set)), .leave = allowed});
    }
  }
  scenario.places["W"] = cells_where(area_of(grid), is_water, loader);
}

Scenario read_terrain(const Source& source, Loader& loader) {
  std::string_view text = source.content();
  Scenario scenario{.grid = take_map_header(text, source, loader)};
  const int height = scenario.grid.height();
  const bool has_water = text.find('W') != std::string_view::npos || text.find('w') != std::string_view::npos;
  Grid water = has_water ? blank_grid(scenario.grid.width(), height, Place(source), loader) : Grid{};
  for (int y = 0; y < height; ++y) {
    const std::string_view row = take_line(text);
    if (row.empty()) {
      source.fail(concat("the height is ", height, ", but the file ends after ", counted(y, "row")));
    }
    read_terrain_row(row, y, scenario.grid, water, source);
    loader.spend(row.size() / 4);
  }
  if (const std::string_view extra = take_line(text); !extra.empty()) {
    source.fail_at(extra, concat("the height is ", height, ", but there are more rows, from ", in_quotes(extra)));
  }
  if (has_water) {
    add_shores(scenario, water, loader);
  }
  return scenario;
}

/// One line of a .scen file. Its bucket and its length, which is in octile steps and not in ticks, are not needed.
struct ScenEntry {
  std::string_view map;
  int width = 0;
  int height = 0;
  Cell start;
  Cell goal;
};

/// Reads from the right, because the map's name may hold spaces.
ScenEntry read_scen_entry(std::string_view line, const Source& source) {
  const auto fail = [&] {
    source.fail_at(line, "expected 9 fields: bucket, map, width, height, start x, start y, goal x, goal y and length");
  };
  std::string_view rest = line;
  take_word(rest);
  std::array<int, 7> fields{};
  for (std::size_t i = fields.size(); i-- > 0;) {
    const std::size_t gap = rest.find_last_of(" \t");
    if (gap == std::string_view::npos) {
      fail();
    }
    const auto number = i + 1 == fields.size() ? 0 : to_integer(rest.substr(gap + 1));
    if (!number || *number < INT32_MIN || *number > INT32_MAX) {
      fail();
    }
    fields.at(i) = static_cast<int>(*number);
    rest = trimmed(rest.substr(0, gap));
  }
  return {rest, fields[0], fields[1], {fields[2], fields[3]}, {fields[4], fields[5]}};
}

/// What follows the line "version 1".
std::string_view scen_body(const Source& source) {
  if (!is_movingai_scen(source.content())) {
    source.fail("this is not a MovingAI scenario, which begins with the line 'version 1'");
  }
  std::string_view text = source.content();
  std::string_view version = take_line(text);
  take_word(version);
  if (to_number(version) != 1) {
    source.fail_at(version,
                   concat("MovingAI scenarios of version ", in_quotes(version), " are not read, only version 1"));
  }
  return text;
}

/// Starts and goals must be floor, but the benchmarks have some in trees. A gate that never opens is floor, and yet
/// stops all that a wall does, so such a line is impossible and the others keep their answers.
void replace_wall_with_gate(Scenario& scenario, Cell cell, Place place, Loader& loader) {
  if (!scenario.grid.contains(cell) || scenario.grid.is_floor(cell)) {
    return;
  }
  place.warn(loader,
             concat('[', cell.x, ", ", cell.y, "] is a wall, so a line that begins or ends there is impossible"));
  if (scenario.gates.empty()) {
    scenario.gates.push_back({.name = "wall"});
  }
  scenario.grid.set_wall(cell, false);
  scenario.gates.front().cells.add(cell);
}

void add_scen_agents(Scenario& scenario, const Source& source, Loader& loader) {
  std::string_view text = scen_body(source);
  std::size_t available = 0;
  for (std::string_view rest = text; !take_line(rest).empty(); loader.spend(1)) {
    ++available;
  }
  std::string_view first_map;
  for (std::size_t left = agents_to_keep(available, source, loader.options()); left > 0; --left) {
    const std::string_view line = take_line(text);
    const ScenEntry entry = read_scen_entry(line, source);
    if (entry.width != scenario.grid.width() || entry.height != scenario.grid.height()) {
      source.fail_at(line, concat("this line is for ", in_quotes(entry.map), ", ", entry.width, " by ", entry.height,
                                  " cells, but the map is ", scenario.grid.width(), " by ", scenario.grid.height()));
    }
    first_map = first_map.empty() ? entry.map : first_map;
    if (entry.map != first_map) {
      source.fail_at(
          line, concat("this line is for ", in_quotes(entry.map), ", but the first is for ", in_quotes(first_map)));
    }
    replace_wall_with_gate(scenario, entry.start, {source, line}, loader);
    replace_wall_with_gate(scenario, entry.goal, {source, line}, loader);
    add_agent(scenario, {.start = entry.start, .goal = entry.goal, .at_goal = AtGoal::stay}, {source, line}, loader);
  }
}

/// The benchmarks name their maps with folders that a download does not have, so the bare name is tried too.
std::filesystem::path map_of_scen(const Source& source, const Loader& loader) {
  std::string_view text = scen_body(source);
  const std::string_view line = take_line(text);
  if (line.empty()) {
    source.fail("the scenario has no lines, so it names no map");
  }
  const std::string_view name = read_scen_entry(line, source).map;
  for (const std::string_view tried : {name, name.substr(name.find_last_of("/\\") + 1)}) {
    if (loader.find(source.beside(tried))) {
      return source.beside(tried);
    }
  }
  source.fail_at(line, concat("the map ", in_quotes(name),
                              " is not beside this file; give the map first, and this file with --scen"));
}

}  // namespace

bool is_movingai_map(std::string_view text) {
  constexpr std::size_t glance = 4096;
  std::string_view head = trimmed(text).substr(0, glance);
  std::string_view line = take_line(head);
  const std::string_view key = take_word(line);
  return (same_word(key, "type") || same_word(key, "height") || same_word(key, "width")) && !line.starts_with(':');
}

bool is_movingai_scen(std::string_view text) {
  constexpr std::size_t glance = 256;
  std::string_view head = trimmed(text).substr(0, glance);
  std::string_view line = take_line(head);
  return same_word(take_word(line), "version") && to_number(line).has_value();
}

Scenario read_movingai_map(const Source& source, Loader& loader) {
  const LoadOptions& options = loader.options();
  refuse_unused_options(source, options, "a MovingAI map", {"scen", "agents"});
  if (options.agents && !options.scen) {
    source.fail("--agents needs --scen: a MovingAI map has no agents of its own");
  }
  Scenario scenario = read_terrain(source, loader);
  if (options.scen) {
    add_scen_agents(scenario, loader.read_text(*options.scen), loader);
  }
  return scenario;
}

Scenario read_movingai_scen(const Source& source, Loader& loader) {
  refuse_unused_options(source, loader.options(), "a MovingAI scenario", {"agents"});
  Scenario scenario = read_terrain(loader.read_text(map_of_scen(source, loader)), loader);
  add_scen_agents(scenario, source, loader);
  return scenario;
}

}  // namespace sidestep::foreign
