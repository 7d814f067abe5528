// A map drawn in characters: `#` wall, `.` floor, and letters or digits that name floor.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/document/document.hpp"

namespace sidestep::formats {

[[nodiscard]] bool is_map_row(std::string_view text);

/// From a string or a list of rows: a scenario with only its grid and, for the letters and digits, its places.
[[nodiscard]] Scenario read_map_rows(const Node& map, Loader& loader);

/// The same from a file of nothing but rows. Nothing if it does not look like one.
[[nodiscard]] std::optional<Scenario> read_bare_map(const Source& source, Loader& loader);

/// The names of places that a scenario has used.
using UsedNames = std::set<std::string, std::less<>>;

/// In other tools' signs, `1` or `X` is a wall. If that area of the map has no wall, gives a cause for each of those
/// marks that is on several cells and is not used.
[[nodiscard]] std::vector<std::string> suspect_marks(const Scenario& scenario, Rect area, const UsedNames& used);

}  // namespace sidestep::formats
