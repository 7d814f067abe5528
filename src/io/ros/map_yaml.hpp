// The parts of a ROS map: the YAML file's frame and image, how Nav2 judges a pixel, and its masks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/image/image.hpp"
#include "io/import/common.hpp"

namespace sidestep::foreign {

inline constexpr std::size_t shade_count = 256;

enum class RosMode { trinary, scale, raw };

/// The values of Nav2's occupancy grid run from 0 to 100, but for this one.
inline constexpr int unknown_value = -1;
inline constexpr int occupied_value = 100;

/// The shade in which map_saver writes space that was never scanned.
inline constexpr int unscanned_shade = 205;

/// The defaults are those that map_saver writes.
struct Thresholds {
  RosMode mode = RosMode::trinary;
  bool negate = false;
  double free = 0.196;
  double occupied = 0.65;

  /// What Nav2's map server makes of the shade.
  [[nodiscard]] int value_of(std::size_t shade) const;
  /// Whether the pixel is unknown for being transparent.
  [[nodiscard]] bool hides(const Image& image, std::size_t pixel) const {
    return mode != RosMode::raw && image.opacity(pixel) != UINT8_MAX;
  }
};

/// Warns of the keys that are not `known`. One that may be a misspelling of a missing key puts the file in doubt.
void check_ros_keys(Node root, std::initializer_list<std::string_view> known, Loader& loader);

[[nodiscard]] Thresholds read_thresholds(Node root, Loader& loader);
/// The origin's yaw counts only with `--accept yaw`.
[[nodiscard]] Frame read_ros_frame(Node root, Loader& loader);
/// `name` is the value of the key `image`.
[[nodiscard]] Image read_ros_image(Node name, Loader& loader);

/// A picture by itself, as it looks on white paper: opaque, with the lumas of its colours as shades.
[[nodiscard]] Image read_plain_image(const Source& bytes, Loader& loader);

/// The map's own pixels.
struct PixelArea {
  Frame frame;
  int width;
  int height;
};

/// Makes a wall of each pixel that a keep-out zone overlaps.
void add_keepout(Source source, const PixelArea& map, Grid& pixels, Loader& loader);

/// The costs of the floor cells that speed limits overlap, by the lowest limit on each. `cells` are laid from the map's
/// origin.
[[nodiscard]] std::vector<Terrain> read_speed_mask(Source source, const PixelArea& map, const Grid& cells,
                                                   double cell_size, Loader& loader);

}  // namespace sidestep::foreign
