// The tables of an `onset` hazard, inline or from CSV files, and how they lie on the map.
#pragma once

#include <optional>
#include <vector>

#include "io/document/document.hpp"
#include "io/document/loader.hpp"
#include "io/schema/cell_reader.hpp"
#include "io/text/text.hpp"
#include "sidestep/grid.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::formats {

/// The values of `first_row`.
inline constexpr auto table_ends = word_list("top", "bottom");

/// The table's bottom left corner is the map's, and it has just enough rows and columns to cover the map.
class TableLayout {
 public:
  /// `scale` is the side of an entry in the map's cells. Throws InputError if the table would be past a map's limits.
  explicit TableLayout(const MapView& map, bool begins_at_bottom = false, double scale = 1);

  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// To follow a message about a table's wrong size. Empty if the size is the map's.
  [[nodiscard]] std::string note_on_size() const;

  /// Gives each cell of the map the earliest tick among the entries that cover any part of it.
  [[nodiscard]] std::vector<Tick> onto_map(std::vector<Tick> table, Loader& loader) const;
  /// The same for both tables of an onset, either of which may be empty. A cell clears with the last of those entries.
  void onto_map(Onset& onset, Loader& loader) const;

 private:
  /// Gives each cell what `pick` leaves of its entries.
  [[nodiscard]] std::vector<Tick> merged(const std::vector<Tick>& table, Tick (*pick)(Tick, Tick),
                                         Loader& loader) const;

  std::size_t width_;
  std::size_t height_;
  bool begins_at_bottom_;
  double scale_;
  std::size_t columns_ = 0;
  std::size_t rows_ = 0;
};

/// From the hazard's `ticks` or `seconds`, `clears` or `clears_seconds`, `first_row` and `cell_size`. Each table that
/// is given gets one valid entry for each cell of the map.
void read_onset_tables(const Node& hazard, Onset& onset, const CellReader& cells, Loader& loader);

struct TableFormat {
  TableLayout layout;
  /// If set, the table is in seconds, and is rounded to ticks on the safe side.
  std::optional<double> tick_seconds{};
  /// The user has said that the first row is data.
  bool is_headless = false;
  /// It says when cells are safe again.
  bool is_clears = false;
};

/// The entries of decoded CSV, in the file's order. Nothing, `-`, `inf`, `never`, `null` and `NaN` mean never. A
/// decimal may have a point or a comma. `NA`, and a fraction among ticks, put the file in doubt.
[[nodiscard]] std::vector<Tick> read_onset_csv(const Source& source, const TableFormat& format, Loader& loader);

}  // namespace sidestep::formats
