#include "io/schema/onset_ticks.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/model/limits.hpp"
#include "io/document/csv_table.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/seconds.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {
namespace {

/// A value that was not measured or could not be worked out, which is not the same as never.
bool csv_means_missing(std::string_view field) {
  static constexpr auto words = word_list("na", "n/a", "#n/a");
  return find_word(field, words).has_value();
}

bool csv_means_never(std::string_view field) {
  static constexpr auto words = word_list("nan", "-", "\xE2\x88\x9E");
  return field.empty() || spells_forever(field) || find_word(field, words).has_value();
}

std::optional<double> csv_number(std::string_view field) {
  std::string text{field.substr(0, 400)};
  std::ranges::replace(text, ',', '.');
  return text.size() == field.size() ? to_number(text) : std::nullopt;
}

bool is_csv_time(std::string_view field) {
  return csv_means_never(field) || csv_means_missing(field) || csv_number(field).has_value();
}

Tick tick_of_time(double time, const TableFormat& format) {
  return format.is_clears && format.tick_seconds ? clearing_tick(time, *format.tick_seconds)
                                                 : onset_tick(time, format.tick_seconds.value_or(1));
}

/// Turns fields into ticks, and remembers what only the whole file can settle.
class CsvTimes {
 public:
  CsvTimes(const Source& source, const TableFormat& format) : source_(&source), format_(&format) {}

  Tick tick_of(std::string_view field, std::size_t column) {
    Tick whole = -1;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), whole);
    if (!format_->tick_seconds && error == std::errc{} && end == field.data() + field.size() && whole >= 0 &&
        whole <= limits::tick) {
      return whole;
    }
    if (csv_means_never(field)) {
      return forever;
    }
    if (csv_means_missing(field)) {
      first_missing_ = first_missing_ ? first_missing_ : std::pair{field, column};
      return forever;
    }
    const auto time = csv_number(field);
    const auto refuse = [&](std::string_view cause) {
      source_->fail_at(field, concat("column ", column + 1, ": ", in_quotes(field), ' ', cause, "; for a cell that ",
                                     never(), ", write inf or nothing"));
    };
    if (!time) {
      refuse(format_->tick_seconds ? "is not a number of seconds" : "is not a tick");
    }
    try {
      whole = tick_of_time(*time, *format_);
    } catch (const InputError& cause) {
      refuse(cause.what());
    }
    note_mark(field, ',', comma_);
    note_mark(field, '.', point_);
    if (format_->tick_seconds) {
      return whole;
    }
    if (first_fraction_.empty() && *time != std::ceil(*time)) {
      first_fraction_ = field;
    }
    return static_cast<Tick>(std::ceil(*time));
  }

  /// "1,234" and, where decimal commas are usual, "1.234" may be a thousand and more.
  void finish(char separator, Loader& loader) const {
    refuse_if_unclear(comma_);
    if (separator == ';' || comma_.is_decimal) {
      refuse_if_unclear(point_);
    }
    if (first_missing_) {
      const auto [field, column] = *first_missing_;
      ask_at(field,
             concat("column ", column + 1, ": ", in_quotes(field),
                    " is a missing value, so the cell may not be safe; write its time or, if it ", never(), ", inf"),
             loader);
    }
    if (!first_fraction_.empty()) {
      ask_at(first_fraction_,
             concat("times such as ", first_fraction_, " are not whole ticks",
                    format_->is_clears ? "" : ", and rounding them up leaves a cell safe for longer",
                    "; if they are seconds, use the key '", format_->is_clears ? "clears_" : "",
                    "seconds' and a 'frame', or else round them"),
             loader);
    }
  }

  void ask_at(std::string_view field, std::string_view cause, Loader& loader) const {
    loader.note_ambiguity({source_->message(source_->line_of(field), cause)});
  }

 private:
  struct Mark {
    /// Some number leaves no doubt of it.
    bool is_decimal = false;
    std::string_view first_unclear;
  };

  [[nodiscard]] std::string_view never() const { return format_->is_clears ? "has no such time" : "stays safe"; }

  static void note_mark(std::string_view field, char letter, Mark& mark) {
    const std::size_t at = field.find(letter);
    if (at == std::string_view::npos) {
      return;
    }
    const bool like_thousands = at >= 1 && at <= 3 && field.size() == at + 4 && field.front() != '0' &&
                                field.find_first_of("eE") == std::string_view::npos;
    mark.is_decimal = mark.is_decimal || !like_thousands;
    mark.first_unclear = like_thousands && mark.first_unclear.empty() ? field : mark.first_unclear;
  }

  void refuse_if_unclear(const Mark& mark) const {
    if (!mark.is_decimal && !mark.first_unclear.empty()) {
      source_->fail_at(mark.first_unclear, concat(in_quotes(mark.first_unclear),
                                                  " may have a decimal mark or a thousands separator; save the "
                                                  "table without the latter, or with other than 3 decimals"));
    }
  }

  const Source* source_;
  const TableFormat* format_;
  Mark comma_;
  Mark point_;
  std::string_view first_fraction_;
  /// With its column.
  std::optional<std::pair<std::string_view, std::size_t>> first_missing_;
};

std::vector<Tick> room_for_ticks(const TableLayout& layout, Loader& loader) {
  const std::size_t count = layout.columns() * layout.rows();
  loader.charge(count * sizeof(Tick));
  std::vector<Tick> ticks;
  ticks.reserve(count);
  return ticks;
}

Tick tick_from_seconds(const Node& entry, const TableFormat& format) {
  if (entry.is_null() || (entry.is_scalar() && spells_forever(entry.text()))) {
    return forever;
  }
  const double seconds = entry.number();
  try {
    return tick_of_time(seconds, format);
  } catch (const InputError& cause) {
    entry.fail(concat(seconds, ' ', cause.what()));
  }
}

/// A fire in a corner gives 0, 1, 2, … too, but then the next row is within a tick of it.
bool continues_first_row(const std::vector<Tick>& ticks, std::size_t width) {
  bool has_time = false;
  for (std::size_t x = 0; x < width; ++x) {
    const Tick below = ticks[width + x];
    if (below != forever && std::abs(below - ticks[x]) > 1) {
      return false;
    }
    has_time = has_time || below != forever;
  }
  return has_time;
}

std::vector<Tick> read_table_file(const Node& file, TableFormat format, Loader& loader) {
  file.expect_keys({"file", "header"});
  if (const auto header = file.find("header")) {
    if (header->boolean()) {
      header->fail("a header is found without this key, which can only be false");
    }
    format.is_headless = true;
  }
  return read_onset_csv(read_named_text(file.at("file"), loader), format, loader);
}

std::vector<Tick> read_table_rows(const Node& rows, const TableFormat& format, Loader& loader) {
  const TableLayout& layout = format.layout;
  if (!rows.is_list()) {
    rows.fail_expecting("a list of rows, or {file: PATH}");
  }
  if (rows.size() != layout.rows()) {
    rows.fail(concat("the table has ", rows.size(), " rows, but the map has ", layout.rows(), layout.note_on_size()));
  }
  for (const Node row : rows) {
    if (!row.is_list() || row.size() != layout.columns()) {
      row.fail_expecting(concat("a row as wide as the map: a list of ", layout.columns(), layout.note_on_size()));
    }
  }
  std::vector<Tick> table = room_for_ticks(layout, loader);
  for (const Node row : rows) {
    loader.spend(2 * row.size());
    for (const Node entry : row) {
      table.push_back(format.tick_seconds ? tick_from_seconds(entry, format) : tick_or_forever_from(entry));
    }
  }
  return table;
}

TableLayout layout_from(const Node& hazard, const CellReader& cells) {
  const auto first_row = hazard.find("first_row");
  const bool begins_at_bottom = first_row && first_row->choice(table_ends) == 1;
  const auto size = hazard.find("cell_size");
  if (!size) {
    return TableLayout(cells.map(), begins_at_bottom);
  }
  const double scale = frame_number(*size, limits::frame_smallest) / cells.frame(*size, "a table's own size").cell_size;
  return blame(*size, [&] { return TableLayout(cells.map(), begins_at_bottom, scale); });
}

/// In the file's order, from the key for ticks or that for seconds. Empty if the hazard has neither.
std::vector<Tick> read_table(const Node& hazard, TableFormat format, const CellReader& cells, Loader& loader) {
  const std::string_view ticks_key = format.is_clears ? "clears" : "ticks";
  const std::string_view seconds_key = format.is_clears ? "clears_seconds" : "seconds";
  const auto ticks = hazard.find(ticks_key);
  const auto seconds = hazard.find(seconds_key);
  if (seconds && ticks) {
    seconds->fail(concat("an onset has either '", ticks_key, "' or '", seconds_key, '\''));
  }
  if (!seconds && !ticks) {
    return {};
  }
  const Node table = seconds ? *seconds : *ticks;
  if (seconds) {
    format.tick_seconds = cells.frame(table, "a table in seconds").tick_seconds;
  }
  return table.is_map() ? read_table_file(table, format, loader) : read_table_rows(table, format, loader);
}

/// Along one axis, the first entry under a cell and the one past the last.
std::pair<std::size_t, std::size_t> entries_under(std::size_t cell, double scale, std::size_t count) {
  const auto first =
      std::min(static_cast<std::size_t>(tick_at_or_before(static_cast<double>(cell) / scale)), count - 1);
  const auto end = static_cast<std::size_t>(tick_at_or_after(static_cast<double>(cell + 1) / scale));
  return {first, std::clamp(end, first + 1, count)};
}

}  // namespace

std::vector<Tick> read_onset_csv(const Source& source, const TableFormat& format, Loader& loader) {
  const TableLayout& layout = format.layout;
  CsvTable table(source, layout.columns(), layout.rows(), is_csv_time, loader, layout.note_on_size());
  CsvTimes times(source, format);
  std::vector<Tick> ticks = room_for_ticks(layout, loader);
  for (std::size_t y = 0; y < layout.rows(); ++y) {
    std::size_t column = 0;
    for (const std::string_view field : table.row(y)) {
      ticks.push_back(times.tick_of(field, column++));
    }
  }
  times.finish(table.separator(), loader);
  if (!format.is_headless && table.may_lack_a_row() && !continues_first_row(ticks, layout.columns())) {
    times.ask_at(table.row(0).front(),
                 "this row looks like a header of column numbers, but then the table lacks a row; "
                 "add that row or, if this one is data, write 'header: false' beside 'file'",
                 loader);
  }
  return ticks;
}

void read_onset_tables(const Node& hazard, Onset& onset, const CellReader& cells, Loader& loader) {
  const TableLayout layout = layout_from(hazard, cells);
  onset.ticks = read_table(hazard, {.layout = layout}, cells, loader);
  onset.clears = read_table(hazard, {.layout = layout, .is_clears = true}, cells, loader);
  if (onset.ticks.empty() && onset.clears.empty()) {
    hazard.at("ticks").fail_expecting("a list of rows, or {file: PATH}");
  }
  if (const auto clears = hazard.find("clears");
      clears && hazard.find("seconds") && cells.frame(*clears, "").tick_seconds != 1) {
    loader.note_ambiguity({clears->message(
        "this table is in ticks, but the other is in seconds; if this one is too, name it 'clears_seconds'")});
  }
  layout.onto_map(onset, loader);
}

TableLayout::TableLayout(const MapView& map, bool begins_at_bottom, double scale)
    : width_(static_cast<std::size_t>(map.width())),
      height_(static_cast<std::size_t>(map.height())),
      begins_at_bottom_(begins_at_bottom),
      scale_(scale) {
  const double columns = map.width() / scale;
  const double rows = map.height() / scale;
  if (std::max(columns, rows) > limits::side || columns * rows > limits::cells) {
    throw InputError(concat("with cells so small the table would be past the limit of ", limits::side, " a side and ",
                            limits::cells, " in all"));
  }
  columns_ = static_cast<std::size_t>(std::max<Tick>(tick_at_or_after(columns), 1));
  rows_ = static_cast<std::size_t>(std::max<Tick>(tick_at_or_after(rows), 1));
}

std::string TableLayout::note_on_size() const {
  return scale_ == 1 ? "" : concat(" (in the table's cell_size, the map is ", columns_, " by ", rows_, ')');
}

std::vector<Tick> TableLayout::onto_map(std::vector<Tick> table, Loader& loader) const {
  if (table.empty() || (scale_ == 1 && !begins_at_bottom_)) {
    return table;
  }
  return merged(
      table, [](Tick a, Tick b) { return std::min(a, b); }, loader);
}

void TableLayout::onto_map(Onset& onset, Loader& loader) const {
  if (scale_ == 1 || onset.clears.empty()) {
    onset.clears = onto_map(std::move(onset.clears), loader);
  } else {
    // An entry that is never deadly must not keep a cell so.
    constexpr Tick never_deadly = -1;
    const std::vector<Tick>& deadly = onset.ticks.empty() ? onset.clears : onset.ticks;
    for (std::size_t i = 0; i < deadly.size(); ++i) {
      onset.clears[i] = deadly[i] == forever ? never_deadly : onset.clears[i];
    }
    onset.clears = merged(
        onset.clears, [](Tick a, Tick b) { return std::max(a, b); }, loader);
    std::ranges::replace(onset.clears, never_deadly, forever);
  }
  onset.ticks = onto_map(std::move(onset.ticks), loader);
}

std::vector<Tick> TableLayout::merged(const std::vector<Tick>& table, Tick (*pick)(Tick, Tick), Loader& loader) const {
  assert(table.size() == columns_ * rows_);
  loader.charge(width_ * height_ * sizeof(Tick));
  std::vector<Tick> ticks(width_ * height_);
  for (std::size_t up = 0; up < height_; ++up) {
    const auto [lowest, past_highest] = entries_under(up, scale_, rows_);
    for (std::size_t level = lowest; level < past_highest; ++level) {
      loader.spend(2 * width_ + columns_ / 8);
      const Tick* row = &table[(begins_at_bottom_ ? level : rows_ - 1 - level) * columns_];
      for (std::size_t x = 0; x < width_; ++x) {
        const auto [first, end] = entries_under(x, scale_, columns_);
        Tick& tick = ticks[(height_ - 1 - up) * width_ + x];
        tick = std::accumulate(row + first, row + end, level == lowest ? row[first] : tick, pick);
      }
    }
  }
  return ticks;
}

}  // namespace sidestep::formats
