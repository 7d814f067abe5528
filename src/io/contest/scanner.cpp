#include "io/contest/scanner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "core/model/limits.hpp"
#include "core/model/portability.hpp"
#include "io/text/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::contest {
namespace {

/// The bytes of the white space that `text` starts with, or 0. Besides ASCII's, there is what editors and web pages
/// leave behind: DOS's end of file, the no-break and ideographic spaces, and a byte-order mark.
std::size_t space_length(std::string_view text) {
  if (text.empty()) {
    return 0;
  }
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) {
    return first == ' ' || (first >= '\t' && first <= '\r') || first == 0x1A ? 1 : 0;
  }
  for (const std::string_view space : {"\u00A0", "\u3000", "\uFEFF"}) {
    if (text.starts_with(space)) {
      return space.size();
    }
  }
  return 0;
}

/// Whether the row is all floor and walls. It has no early exit, so that the compiler makes vector code of it.
bool is_plain(std::string_view row, char floor, char wall) {
  std::uint8_t other = 0;
  SIDESTEP_UNROLL_BY_FOUR
  for (const char letter : row) {
    other |= static_cast<std::uint8_t>(static_cast<int>(letter != floor) & static_cast<int>(letter != wall));
  }
  return other == 0;
}

/// A large input is read once, straight from the system's cache of files, so reading it waits mostly for memory.
void prefetch_text(std::string_view text) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t at = 0; at < text.size(); at += cache_line) {
    prefetch(&text[at]);
  }
}

}  // namespace

void Scanner::skip_space() {
  while (const std::size_t length = space_length(text_.substr(position_))) {
    position_ += length;
  }
}

std::string_view Scanner::peek_word() const {
  std::size_t end = position_;
  while (end < text_.size() && space_length(text_.substr(end)) == 0) {
    ++end;
  }
  return text_.substr(position_, end - position_);
}

std::string_view Scanner::last_line() const {
  const std::size_t last = text_.find_last_not_of(" \t\r\n");
  return text_.substr(last == std::string_view::npos ? 0 : last);
}

std::string_view Scanner::word(std::string_view what) {
  skip_space();
  const std::string_view found = peek_word();
  if (found.empty()) {
    fail(last_line(), fmt::format("expected {}, but the input ends", what));
  }
  position_ += found.size();
  return found;
}

std::int64_t Scanner::number(std::string_view what, std::int64_t least, std::int64_t most) {
  const std::string_view text = word(what);
  const char* const end = text.data() + text.size();
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end) {
    fail(text, fmt::format("expected {}, a whole number, but found {}", what, formats::in_quotes(text)));
  }
  if (error != std::errc{} || value < least || value > most) {
    fail(text, fmt::format("{} is {}, outside its limits of {} to {}", what, formats::in_quotes(text), least, most));
  }
  return value;
}

Rect Scanner::map_size() {
  const std::int64_t rows = number("the number of rows", 1, limits::side);
  const std::int64_t columns = number("the number of columns", 1, limits::side);
  if (rows * columns > limits::cells) {
    fail(text_.substr(position_), fmt::format("the map has {} cells; the limit is {}", rows * columns, limits::cells));
  }
  return {0, 0, static_cast<int>(columns), static_cast<int>(rows)};
}

MarkedMap Scanner::map(Rect size, const Alphabet& alphabet) {
  MarkedMap map;
  std::vector<std::string_view> rows(static_cast<std::size_t>(size.height));
  for (int y = 0; y < size.height; ++y) {
    rows[y] = row(y, size, alphabet, map.markers);
  }
  map.grid = Grid::from_rows(rows, alphabet.wall);
  map.text = rows.front();
  return map;
}

std::string_view Scanner::row(int y, Rect size, const Alphabet& alphabet, std::vector<Marker>& markers) {
  skip_space();
  const auto width = static_cast<std::size_t>(size.width);
  const std::string_view cells = text_.substr(position_, width);
  const std::string_view rest = text_.substr(position_ + cells.size());
  if (cells.size() < width || (!rest.empty() && space_length(rest) == 0)) {
    fail_row(y, size, alphabet);
  }
  prefetch_text(rest.substr(std::min(width, rest.size()), width));
  for (std::size_t x = is_plain(cells, alphabet.floor, alphabet.wall) ? width : 0; x < width; ++x) {
    if (cells[x] == alphabet.floor || cells[x] == alphabet.wall) {
      continue;
    }
    if (alphabet.markers.find(cells[x]) == std::string_view::npos) {
      fail_row(y, size, alphabet);
    }
    markers.push_back({cells[x], {static_cast<int>(x), y}, cells.substr(x, 1)});
  }
  position_ += width;
  return cells;
}

void Scanner::fail_row(int y, Rect size, const Alphabet& alphabet) const {
  const std::string_view found = peek_word();
  if (found.find_first_not_of("0123456789") == std::string_view::npos) {
    fail(found.empty() ? last_line() : found, fmt::format("the map ends after {} of its {} rows", y, size.height));
  }
  const std::string letters = std::string{alphabet.floor, alphabet.wall}.append(alphabet.markers);
  if (const std::size_t x = found.find_first_not_of(letters); x != std::string_view::npos) {
    std::string_view after = found.substr(x);
    formats::take_character(after);
    fail(found, fmt::format("{} in column {} is not part of a map, which has {} for floor, {} for a wall, and the "
                            "capitals {}",
                            formats::in_quotes(found.substr(x, found.size() - x - after.size())), x + 1, alphabet.floor,
                            alphabet.wall, fmt::join(alphabet.markers, ", ")));
  }
  fail(found, fmt::format("row {} is {} long, but the map has {} columns", y + 1, found.size(), size.width));
}

Cell Scanner::only(const MarkedMap& map, char letter) const {
  const auto matches = [letter](const Marker& marker) { return marker.letter == letter; };
  const auto first = std::find_if(map.markers.begin(), map.markers.end(), matches);
  if (first == map.markers.end()) {
    fail(map.text, fmt::format("the map that starts here has no {}", letter));
  }
  if (const auto second = std::find_if(first + 1, map.markers.end(), matches); second != map.markers.end()) {
    fail(second->text, fmt::format("the map has a second {}, in column {}", letter, second->cell.x + 1));
  }
  return first->cell;
}

void Scanner::expect_end(std::string_view last) {
  skip_space();
  if (const std::string_view extra = peek_word(); !extra.empty()) {
    fail(extra, fmt::format("the input should end after {}, but goes on with {}", last, formats::in_quotes(extra)));
  }
}

void Scanner::fail(std::string_view place, std::string_view cause) const {
  const std::string_view before = text_.substr(0, static_cast<std::size_t>(place.data() - text_.data()));
  const char line_end = text_.find('\n') == std::string_view::npos ? '\r' : '\n';
  const auto line = std::count(before.begin(), before.end(), line_end) + 1;
  const std::string where = case_ == 0 ? fmt::format("line {}", line) : fmt::format("case {}, line {}", case_, line);
  throw InputError(fmt::format("{}: {}: {}", name_, where, cause));
}

}  // namespace sidestep::contest
