#include "io/schema/map_rows.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "io/document/limits.hpp"
#include "io/schema/areas.hpp"
#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

using MapRows = std::vector<std::string_view>;
/// Throws InputError for a fault in a row.
using FailAtRow = std::function<void(std::size_t row, std::string_view cause)>;

bool names_a_cell(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
}

bool is_map_character(char letter) { return letter == '#' || letter == '.' || names_a_cell(letter); }

/// Without a branch, so that the compiler makes vector code of it.
bool is_only_walls_and_floor(std::string_view row) {
  unsigned char others = 0;
  for (const char letter : row) {
    others |= static_cast<unsigned char>(static_cast<unsigned>(letter != '#') & static_cast<unsigned>(letter != '.'));
  }
  return others == 0;
}

/// Skips blank lines, and drops the first row's indent from every row. Stops one past the limit.
MapRows rows_of_text(std::string_view text, Loader& loader) {
  MapRows rows;
  std::string_view indent;
  while (!text.empty() && rows.size() <= limits::side) {
    std::string_view row = trimmed_end(take_until(text, '\n'));
    loader.spend(2 + row.size() / 256);
    if (row.empty()) {
      continue;
    }
    indent = rows.empty() ? row.substr(0, row.size() - trimmed(row).size()) : indent;
    row.remove_prefix(row.starts_with(indent) ? indent.size() : 0);
    rows.push_back(row);
  }
  return rows;
}

std::string bad_character_cause(std::string_view row, std::size_t x, std::size_t y) {
  std::string_view rest = row.substr(x);
  take_character(rest);
  const std::string_view character = row.substr(x, row.size() - x - rest.size());
  return concat(character == " " ? "a space" : in_quotes(character), " at [", x, ", ", y,
                "] has no meaning in a map: use '#' for a wall, '.' for floor, or a letter or digit to name floor");
}

/// Keeps each run of one letter as a rectangle.
void add_named_runs(std::string_view row, int y, std::array<Cells, 128>& named, Loader& loader) {
  loader.spend(row.size() / 4);
  for (std::size_t x = 0; x < row.size();) {
    const std::size_t end = std::min(row.find_first_not_of(row[x], x), row.size());
    if (names_a_cell(row[x])) {
      loader.charge(2 * sizeof(Rect));
      named.at(static_cast<std::size_t>(row[x])).add(Rect{static_cast<int>(x), y, static_cast<int>(end - x), 1});
    }
    x = end;
  }
}

/// Refuses a size past the limits before it reads any cell.
void require_map_size(const MapRows& rows, const FailAtRow& fail) {
  if (rows.size() > limits::side) {
    fail(0, concat("the map has more rows than the limit of ", limits::side));
  }
  const std::size_t width = rows.front().size();
  if (width > limits::side || width * rows.size() > limits::cells) {
    fail(0, concat("the map is ", width, " by ", rows.size(), " cells; the limit is ", limits::side, " a side and ",
                   limits::cells, " in all"));
  }
  if (width == 0) {
    fail(0, "the map's first row is empty");
  }
}

Scenario scenario_of_rows(const MapRows& rows, const FailAtRow& fail, Loader& loader) {
  require_map_size(rows, fail);
  std::array<Cells, 128> named;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const std::string_view row = rows[y];
    loader.spend(1 + row.size() / 64);
    const bool simple = is_only_walls_and_floor(row);
    const std::size_t x = simple ? row.size() : std::ranges::find_if_not(row, is_map_character) - row.begin();
    if (x < row.size()) {
      fail(y, bad_character_cause(row, x, y));
    }
    if (row.size() != rows.front().size()) {
      fail(y, concat("row ", y, " has ", row.size(), " cells, but row 0 has ", rows.front().size()));
    }
    if (!simple) {
      add_named_runs(row, static_cast<int>(y), named, loader);
    }
  }
  loader.charge_grid(rows.front().size(), rows.size());
  Scenario scenario{.grid = Grid::from_rows(rows)};
  for (std::size_t letter = 0; letter < named.size(); ++letter) {
    if (!named.at(letter).empty()) {
      scenario.places[std::string(1, static_cast<char>(letter))] = std::move(named.at(letter));
    }
  }
  return scenario;
}

/// By the suffixes of map files alone, since a row such as `S.DG` has the same shape.
bool ends_like_a_file_name(std::string_view row) {
  static constexpr auto suffixes =
      word_list("map", "scen", "txt", "csv", "yaml", "yml", "json", "xml", "tmx", "tmj", "world", "ldtk", "ldtkl",
                "pgm", "png", "bmp", "jpg", "jpeg", "gif", "tif", "tiff");
  const std::size_t point = row.rfind('.');
  return point != std::string_view::npos && point > 0 && row.find('#') == std::string_view::npos &&
         find_word(row.substr(point + 1), suffixes);
}

void ask_if_no_drawing(const Node& map, const MapRows& rows, Loader& loader) {
  if (rows.size() == 1 && ends_like_a_file_name(rows.front())) {
    const std::string cause =
        concat(in_quotes(rows.front()),
               " ends like a file's name, but is read as a row of cells; to read that file, write map: {file: ",
               printable(rows.front().substr(0, 200)), '}');
    if (!is_map_row(rows.front())) {
      map.fail(cause);
    }
    loader.note_ambiguity({map.message(cause)});
  }
  const auto is_digit = [](std::string_view row) {
    return row.size() == 1 && row.front() >= '0' && row.front() <= '9';
  };
  if (map.is_list() && rows.size() > 1 && std::ranges::all_of(rows, is_digit)) {
    loader.note_ambiguity({map.message(
        "a flat list of numbers is read as one column of floor; write each row as text, such as \"#..#\"")});
  }
}

}  // namespace

bool is_map_row(std::string_view text) { return std::ranges::all_of(text, is_map_character); }

Scenario read_map_rows(const Node& map, Loader& loader) {
  MapRows rows;
  if (map.is_scalar()) {
    rows = rows_of_text(map.text(), loader);
  } else {
    for (auto row = map.begin(); row != map.end() && rows.size() <= limits::side; ++row) {
      if (!(*row).is_scalar()) {
        (*row).fail_expecting("a row of the map, such as \"#..#\"");
      }
      rows.push_back(trimmed_end((*row).text()));
    }
  }
  if (rows.empty()) {
    map.fail_expecting("the map's rows or {file: PATH}");
  }
  ask_if_no_drawing(map, rows, loader);
  const auto fail = [&](std::size_t y, std::string_view cause) { (map.is_list() ? map.item(y) : map).fail(cause); };
  return scenario_of_rows(rows, fail, loader);
}

std::optional<Scenario> read_bare_map(const Source& source, Loader& loader) {
  std::string_view text = trimmed(source.content());
  const std::string_view first = trimmed(take_until(text, '\n'));
  if (first.find_first_of("#.") == std::string_view::npos || !is_map_character(first.front()) ||
      first.find(' ') != std::string_view::npos || source.content().find(':') != std::string_view::npos) {
    return std::nullopt;
  }
  const MapRows rows = rows_of_text(source.content(), loader);
  const auto fail = [&](std::size_t y, std::string_view cause) { source.fail_at(rows[y], cause); };
  return scenario_of_rows(rows, fail, loader);
}

std::vector<std::string> suspect_marks(const Scenario& scenario, Rect area, const UsedNames& used) {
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
      count += cell_count(rect);
    }
    if (count > 1 && !has_any(scenario.grid, area, false)) {
      causes.push_back(concat(
          "the map has no '#', and nothing uses the ", count, " cells marked '", mark,
          "', which are read as floor; write '#' for a wall or, if they are floor, give them a name under 'places'"));
    }
  }
  return causes;
}

}  // namespace sidestep::formats
