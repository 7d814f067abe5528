// The table of an `onset` hazard, inline or from a CSV file.
#pragma once

#include <optional>
#include <vector>

#include "io/document/document.hpp"
#include "io/schema/cell_reader.hpp"
#include "io/schema/table_layout.hpp"

namespace sidestep::formats {

/// From the hazard's `ticks` or `seconds`, `first_row` and `cell_size`: one valid entry for each cell of the map.
[[nodiscard]] std::vector<Tick> read_onset_table(const Node& hazard, const CellReader& cells, Loader& loader);

struct TableFormat {
  TableLayout layout;
  /// If set, the table is in seconds, and is rounded down to ticks.
  std::optional<double> tick_seconds{};
  /// The user has said that the first row is data.
  bool is_headless = false;
};

/// The entries of decoded CSV, in the file's order.
[[nodiscard]] std::vector<Tick> read_onset_csv(const Source& source, const TableFormat& format, Loader& loader);

}  // namespace sidestep::formats
