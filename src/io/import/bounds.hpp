// The limits on other tools' files, beyond those on every file and scenario; docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/model/limits.hpp"

namespace sidestep::foreign {

namespace bounds {

/// The tiles of all the layers that are read from one level. Each is four bytes once decompressed.
inline constexpr std::int64_t tiles = 2 * limits::cells;
/// Groups within groups, and properties within properties.
inline constexpr int nesting = 64;
/// The name of a layer with its groups, or of a property with its parents.
inline constexpr std::size_t name_bytes = 4'096;
/// The size of a level's objects once their templates are filled in, in bytes.
inline constexpr std::int64_t object_bytes = std::int64_t{256} << 20;
/// The work of turning a level's outlines into cells: a line's cells, and a polygon's rows times its corners.
inline constexpr std::int64_t outline_steps = 10'000'000;
/// The pairs of objects that references and names tie, and the rectangles that those ties copy.
inline constexpr std::int64_t ties = 10'000'000;
/// The distance of anything in a level from its origin, in cells.
inline constexpr int coordinate = 100'000'000;
/// The cells written to a plan file, which spells out every wait.
inline constexpr std::int64_t plan_cells = 20'000'000;

}  // namespace bounds

/// Throws InputError unless a map may have this size. `what` begins the message.
void require_map_size(std::int64_t width, std::int64_t height, std::string_view what);

/// A limit that is used up bit by bit.
class Allowance {
 public:
  /// `what` is the plural thing that is counted, and must outlive this.
  Allowance(std::int64_t limit, std::string_view what) : limit_(limit), left_(limit), what_(what) {}

  /// Throws InputError if less than `amount` is left.
  void take(std::int64_t amount);

 private:
  std::int64_t limit_;
  std::int64_t left_;
  std::string_view what_;
};

}  // namespace sidestep::foreign
