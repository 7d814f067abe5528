// Cuts CSV, as spreadsheets and scripts save it, into the fields of a table whose size is known.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/document/loader.hpp"

namespace sidestep::formats {

/// Finds the separator, and leaves out titles, a header, comments, empty lines and a column of row labels.
/// The known size decides what is data; throws InputError where it cannot.
class CsvTable {
 public:
  /// Whether a field is data, as opposed to a title or a label.
  using IsValue = bool (*)(std::string_view field);

  /// `note_on_size` follows the counts in a message about a wrong size.
  CsvTable(const Source& source, std::size_t width, std::size_t height, IsValue is_value, Loader& loader,
           std::string note_on_size);

  /// A space stands for any run of blanks.
  [[nodiscard]] char separator() const { return separator_; }

  /// No header was left out, and the first row counts up from 0 or 1 as a header of column numbers would.
  [[nodiscard]] bool may_lack_a_row();

  /// Exactly `width` views into the source, without quotes or padding. They last until the next call.
  [[nodiscard]] const std::vector<std::string_view>& row(std::size_t y);

 private:
  /// What most likely gives the table too many rows or too few, to follow the counts.
  [[nodiscard]] std::string cause_of_row_count();
  void refuse_damaged_first_row();
  void collect_lines(bool keep_blank);
  void choose_separator();
  void split(std::string_view line);
  [[nodiscard]] bool is_empty(std::string_view line);
  [[nodiscard]] bool is_title(std::string_view line);
  [[nodiscard]] bool is_damaged_row(std::string_view line);
  [[nodiscard]] bool is_numbered_header(std::string_view line);
  void drop_extra_lines();
  [[nodiscard]] bool has_row_labels();

  const Source* source_;
  std::size_t width_;
  std::size_t height_;
  IsValue is_value_;
  Loader* loader_;
  std::string note_on_size_;
  char separator_ = ',';
  bool labelled_ = false;
  bool has_header_ = false;
  /// Some line is empty fields alone, so the number of lines does not show that a title is no row.
  bool has_empty_rows_ = false;
  std::vector<std::string_view> lines_;
  std::vector<std::string_view> fields_;
};

}  // namespace sidestep::formats
