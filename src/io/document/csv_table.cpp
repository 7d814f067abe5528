#include "io/document/csv_table.hpp"

#include <algorithm>

#include "io/document/limits.hpp"
#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

constexpr std::size_t csv_sample_lines = 16;

/// Spreadsheets also pad with no-break spaces.
std::string_view unpadded(std::string_view field) {
  constexpr std::string_view no_break = "\xC2\xA0";
  for (field = trimmed(field); field.starts_with(no_break); field = trimmed(field)) {
    field.remove_prefix(no_break.size());
  }
  for (; field.ends_with(no_break); field = trimmed(field)) {
    field.remove_suffix(no_break.size());
  }
  return field;
}

std::string_view unquoted(std::string_view field) {
  field = unpadded(field);
  return field.size() >= 2 && field.starts_with('"') && field.ends_with('"')
             ? unpadded(field.substr(1, field.size() - 2))
             : field;
}

/// The length of a line's first field. A separator within quotes does not count.
std::size_t csv_field_size(std::string_view line, char separator) {
  bool in_quotes = false;
  std::size_t size = 0;
  for (; size < line.size(); ++size) {
    in_quotes = in_quotes != (line[size] == '"');
    if (!in_quotes && (line[size] == separator || (separator == ' ' && line[size] == '\t'))) {
      break;
    }
  }
  return size;
}

/// What a spreadsheet writes for a formula that failed, such as `#N/A` or `#DIV/0!`, in any language.
bool begins_with_error_value(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(",;|\t "));
  return word.size() > 2 && word.front() == '#' &&
         (word.back() == '!' || word.back() == '?' || (word[1] >= 'A' && word[1] <= 'Z' && word[2] <= 'Z'));
}

/// Comments as NumPy writes them, and Excel's note of the separator.
bool is_csv_remark(std::string_view line) {
  return (line.starts_with('#') && !begins_with_error_value(line)) || same_word(line.substr(0, 4), "sep=");
}

}  // namespace

CsvTable::CsvTable(const Source& source, std::size_t width, std::size_t height, IsValue is_value, Loader& loader,
                   std::string note_on_size)
    : source_(&source),
      width_(width),
      height_(height),
      is_value_(is_value),
      loader_(&loader),
      note_on_size_(std::move(note_on_size)) {
  collect_lines(false);
  choose_separator();
  drop_extra_lines();
  if (width == 1 && lines_.size() < height) {
    collect_lines(true);  // In a single column, a blank line is an empty field.
    drop_extra_lines();
  }
  if (lines_.size() != height) {
    refuse_damaged_first_row();
    source.fail(lines_.size() > height ? source.line_of(lines_[height]) : 0,
                concat("the table has ", lines_.size(), " rows, but the map has ", height, note_on_size_,
                       cause_of_row_count()));
  }
  labelled_ = has_row_labels();
}

void CsvTable::refuse_damaged_first_row() {
  if (lines_.size() > height_ && is_damaged_row(lines_.front()) && fields_.size() == width_) {
    const auto bad = std::find_if_not(fields_.begin(), fields_.end(), is_value_);
    if (bad != fields_.end()) {
      source_->fail_at(*bad, concat("column ", bad - fields_.begin() + 1, ": ", in_quotes(*bad),
                                    " is not a number; mend it or, if this line is a title, remove the line"));
    }
  }
}

std::string CsvTable::cause_of_row_count() {
  const auto empty = static_cast<std::size_t>(
      std::count_if(lines_.begin(), lines_.end(), [&](std::string_view line) { return is_empty(line); }));
  if (lines_.size() > height_ && empty >= lines_.size() - height_) {
    return concat("; ", empty, " are empty rows, and it is not clear which of those are the map's: remove the spare ",
                  "ones, or write inf in the cells that stay safe");
  }
  if (lines_.size() == width_) {
    return "; rows and columns may be swapped";
  }
  return lines_.size() < height_
             ? "; blank lines do not count, and spreadsheets leave out empty rows at the end, so write inf in them"
             : "";
}

void CsvTable::collect_lines(bool keep_blank) {
  lines_.clear();
  for (std::string_view rest = source_->content(); !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    loader_->spend(2 + line.size() / 256);
    const bool blank = line.find_first_not_of(' ') == std::string_view::npos;
    if ((keep_blank || !blank) && !is_csv_remark(trimmed(line))) {
      lines_.push_back(line);
    }
    if (lines_.size() > height_ + limits::csv_extra_lines) {
      source_->fail_at(line, concat("the table has over ", lines_.size() - 1, " rows, but the map has ", height_));
    }
  }
}

/// The one that cuts most of the last lines into enough values; failing that, into most values.
/// Commas come late, because they may be decimal ones.
void CsvTable::choose_separator() {
  std::pair<std::size_t, std::size_t> best_score;
  char best = ',';
  for (const char candidate : {';', '\t', ',', '|', ' '}) {
    separator_ = candidate;
    std::pair<std::size_t, std::size_t> score;
    for (std::size_t i = lines_.size() - std::min(lines_.size(), csv_sample_lines); i < lines_.size(); ++i) {
      split(lines_[i]);
      const auto values = static_cast<std::size_t>(std::count_if(fields_.begin(), fields_.end(), is_value_));
      if (fields_.size() > 1) {
        score.first += values >= width_ ? 1 : 0;
        score.second += std::min(values, width_);
      }
    }
    if (score > best_score) {
      best_score = score;
      best = candidate;
    }
  }
  separator_ = best;
}

/// Leaves out empty fields beyond the table, and stops at twice the widest table.
void CsvTable::split(std::string_view line) {
  fields_.clear();
  loader_->spend(1 + line.size() / 2);
  line = separator_ == ' ' ? trimmed(line) : line;
  while (fields_.size() <= 2 * std::size_t{limits::side}) {
    const std::size_t size = csv_field_size(line, separator_);
    fields_.push_back(unquoted(line.substr(0, size)));
    if (size == line.size()) {
      break;
    }
    line = separator_ == ' ' ? trimmed(line.substr(size)) : line.substr(size + 1);
  }
  while (fields_.size() > width_ + 1 && fields_.back().empty()) {
    fields_.pop_back();
  }
}

bool CsvTable::is_empty(std::string_view line) {
  split(line);
  return std::all_of(fields_.begin(), fields_.end(), [](std::string_view field) { return field.empty(); });
}

/// Words, unless they only label a row of values.
bool CsvTable::is_title(std::string_view line) {
  split(line);
  const bool labels_values = fields_.size() > width_ && std::all_of(fields_.begin() + 1, fields_.end(), is_value_) &&
                             std::any_of(fields_.begin() + 1, fields_.end(), [](auto field) { return !field.empty(); });
  return !labels_values && !std::all_of(fields_.begin(), fields_.end(), is_value_) && !is_damaged_row(line);
}

/// Whether a line with words in it may be a row that has a bad field.
bool CsvTable::is_damaged_row(std::string_view line) {
  split(line);
  const auto count = [&](auto test) {
    return static_cast<std::size_t>(std::count_if(fields_.begin(), fields_.end(), test));
  };
  const std::size_t words = fields_.size() - count(is_value_);
  const std::size_t values = fields_.size() - words - count([](std::string_view field) { return field.empty(); });
  if (fields_.size() < width_ || fields_.size() > width_ + 1) {
    return false;
  }
  const bool begins_late = fields_.front().empty() && words < width_;
  return count(begins_with_error_value) > 0 || values > words || (has_empty_rows_ && (values > 0 || begins_late));
}

/// Columns numbered from 0 or 1, as pandas writes them, perhaps after the heading of the row labels.
bool CsvTable::is_numbered_header(std::string_view line) {
  split(line);
  if (fields_.size() > width_ && fields_.back().empty()) {
    fields_.pop_back();
  }
  if (fields_.size() < width_) {
    return false;
  }
  const std::size_t first = fields_.size() - width_;
  const std::int64_t base = to_integer(fields_[first]) == 1 ? 1 : 0;
  for (std::size_t x = 0; x < width_; ++x) {
    if (to_integer(fields_[first + x]) != base + static_cast<std::int64_t>(x)) {
      return false;
    }
  }
  return true;
}

/// A row of empty fields may be data, so it goes only if that leaves no doubt which rows remain.
void CsvTable::drop_extra_lines() {
  const std::size_t extra = lines_.size() - std::min(lines_.size(), height_);
  const auto empty = [&](std::string_view line) { return is_empty(line); };
  has_empty_rows_ = extra > 0 && std::any_of(lines_.begin(), lines_.end(), empty);
  std::size_t heading = 0;
  for (std::size_t i = 0; i < extra; ++i) {
    const bool numbered = is_numbered_header(lines_[i]);
    if (numbered || is_title(lines_[i])) {
      heading = i + 1;
      has_header_ = numbered || (fields_.size() >= width_ && !fields_[width_ - 1].empty());
    }
    if (numbered || (heading <= i && !is_empty(lines_[i]))) {
      break;
    }
  }
  lines_.erase(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(heading));
  if (lines_.size() <= height_) {
    return;
  }
  const std::size_t surplus = lines_.size() - height_;
  const auto leading = static_cast<std::size_t>(std::find_if_not(lines_.begin(), lines_.end(), empty) - lines_.begin());
  const auto trailing =
      static_cast<std::size_t>(std::find_if_not(lines_.rbegin(), lines_.rend(), empty) - lines_.rbegin());
  if (static_cast<std::size_t>(std::count_if(lines_.begin(), lines_.end(), empty)) == surplus) {
    std::erase_if(lines_, empty);
  } else if (trailing >= surplus && (leading == 0 || leading == lines_.size())) {
    lines_.resize(height_);
  } else if (leading >= surplus && trailing == 0) {
    lines_.erase(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(surplus));
  }
}

/// Every row has one field too many, and begins with a word or with its own number.
bool CsvTable::has_row_labels() {
  std::int64_t base = 0;
  bool last_column_used = false;
  bool worded = true;
  for (std::size_t y = 0; y < height_; ++y) {
    split(lines_[y]);
    const auto number = to_integer(fields_.front());
    base = y == 0 && number == 1 ? 1 : base;
    worded = worded && !is_value_(fields_.front());
    if (fields_.size() != width_ + 1 || (!worded && number != base + static_cast<std::int64_t>(y))) {
      return false;
    }
    last_column_used = last_column_used || !fields_.back().empty();
  }
  if (!worded && !last_column_used) {
    source_->fail_at(lines_.front(),
                     "either the first column numbers the rows or each row ends with a spare "
                     "separator; remove whichever it is");
  }
  return true;
}

bool CsvTable::may_lack_a_row() {
  return !has_header_ && !labelled_ && width_ > 1 && height_ > 1 && is_numbered_header(lines_.front());
}

const std::vector<std::string_view>& CsvTable::row(std::size_t y) {
  split(lines_[y]);
  if (labelled_) {
    fields_.erase(fields_.begin());
  } else if (fields_.size() > width_ && fields_.back().empty()) {
    fields_.pop_back();
  }
  if (fields_.size() != width_) {
    const bool commas = separator_ == ',' && fields_.size() > width_;
    source_->fail_at(
        lines_[y],
        concat(
            "this row has ", fields_.size(), " values, but the map is ", width_, " wide", note_on_size_,
            commas ? "; with decimal commas, separate the values with semicolons" : "",
            fields_.size() < width_ ? "; spreadsheets leave out empty columns at the end, so write inf in them" : ""));
  }
  return fields_;
}

}  // namespace sidestep::formats
