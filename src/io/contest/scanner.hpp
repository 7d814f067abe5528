// Reads the words, numbers and maps of a contest input, in place.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/grid.hpp"

namespace sidestep::contest {

/// How a problem writes its map. Every marker stands on floor.
struct Alphabet {
  char floor;
  char wall;
  std::string_view markers;
};

struct Marker {
  char letter;
  Cell cell;
  /// Where it stands in the input.
  std::string_view text;
};

struct MarkedMap {
  Grid grid;
  std::vector<Marker> markers;
  /// Where the first row stands in the input.
  std::string_view text;
};

/// Like scanf, it takes any white space between words. Errors are InputErrors that name the file, case and line.
class Scanner {
 public:
  /// `text` must outlive the scanner and the views that it returns.
  Scanner(std::string_view text, std::string name) : text_(text), name_(std::move(name)) {}

  /// The case that errors name from now on; 0 for none.
  void begin_case(std::int64_t number) { case_ = number; }

  /// `what` completes "expected …".
  [[nodiscard]] std::string_view word(std::string_view what);
  [[nodiscard]] std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most);

  /// Reads `rows columns`, as the size of the next map.
  [[nodiscard]] Rect map_size();
  [[nodiscard]] MarkedMap map(Rect size, const Alphabet& alphabet);
  /// The cell of a marker that must appear exactly once.
  [[nodiscard]] Cell only(const MarkedMap& map, char letter) const;

  /// Throws unless only white space is left. `last` names what should have ended the input.
  void expect_end(std::string_view last);

  /// `place` is a view of the input. Lines are counted only here, so that reading does not pay for them.
  [[noreturn]] void fail(std::string_view place, std::string_view cause) const;

 private:
  void skip_space();
  [[nodiscard]] std::string_view peek_word() const;
  [[nodiscard]] std::string_view last_line() const;
  [[nodiscard]] std::string_view row(int y, Rect size, const Alphabet& alphabet, std::vector<Marker>& markers);
  [[noreturn]] void fail_row(int y, Rect size, const Alphabet& alphabet) const;

  std::string_view text_;
  std::string name_;
  std::size_t position_ = 0;
  std::int64_t case_ = 0;
};

}  // namespace sidestep::contest
