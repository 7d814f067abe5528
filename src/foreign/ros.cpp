// Maps in pixels: ROS map_server's YAML file that names an image, and a plain picture.
#include <algorithm>
#include <array>
#include <cmath>

#include "foreign/foreign.hpp"
#include "foreign/readers.hpp"
#include "foreign/regrid.hpp"
#include "foreign/ros_file.hpp"
#include "foreign/ros_masks.hpp"
#include "schema/areas.hpp"
#include "schema/frame.hpp"
#include "schema/node_values.hpp"

namespace sidestep::foreign {
namespace {

/// The shade in which map_saver writes unknown space.
constexpr std::size_t saved_unknown_shade = 205;

using ShadeCounts = std::array<std::size_t, shade_count>;

struct PixelWalls {
  Grid grid;
  /// Of the opaque pixels.
  ShadeCounts counts{};
  /// The pixels that would change between wall and floor if a colour's grey were its luma.
  std::size_t other_by_luma = 0;
};

void require_sane_sizes(const Source& source, const LoadOptions& options, double resolution) {
  const double radius = options.robot_radius.value_or(0);
  if (std::isnan(radius) || radius < 0 || radius / resolution > limits::side) {
    source.fail(concat("--robot-radius is ", radius, "; it must be from 0 to the limit of ", limits::side, " pixels"));
  }
  const double size = options.cell_size.value_or(resolution);
  // Maps that were saved through a float have resolutions like 0.0500000007.
  if (std::isnan(size) || size < resolution * (1 - 1e-6) || size / resolution > limits::side) {
    source.fail(concat("--cell-size is ", size, "; it must be from the map's resolution, ", resolution,
                       " metres, to the limit of ", limits::side, " pixels"));
  }
}

std::size_t count_of(Occupancy occupancy, const ShadeCounts& counts, const Thresholds& thresholds) {
  std::size_t count = 0;
  for (std::size_t shade = 0; shade < shade_count; ++shade) {
    count += thresholds.judge(shade) == occupancy ? counts.at(shade) : 0;
  }
  return count;
}

void warn_of_doubtful_floor(const ShadeCounts& counts, const Thresholds& thresholds, Node root, Loader& loader) {
  const std::size_t unknown = counts[saved_unknown_shade];
  if (unknown > 0 && thresholds.judge(saved_unknown_shade) == Occupancy::free &&
      loader.options().unknown != Unknown::floor) {
    Place(root.at("free_thresh"))
        .warn(loader, concat("free_thresh ", thresholds.free, " makes unknown space free (", counted(unknown, "pixel"),
                             " of grey 205), here as in ROS; 0.196 would keep it unknown"));
  }
  if (const std::size_t partial = count_of(Occupancy::partial, counts, thresholds); partial > 0) {
    Place(root.at("occupied_thresh"))
        .warn(loader, concat("occupancy between the thresholds (", counted(partial, "pixel"),
                             ") is read as plain floor, not as a cost; lower occupied_thresh to make it wall"));
  }
}

/// The image's top row is the grid's row 0: the frame, not the grid, has y pointing up.
PixelWalls pixel_walls(const Image& image, const Thresholds& thresholds, Place place, Loader& loader) {
  const bool unknown_is_wall = loader.options().unknown != Unknown::floor;
  std::array<bool, shade_count> is_wall{};
  for (std::size_t shade = 0; shade < shade_count; ++shade) {
    const Occupancy occupancy = thresholds.judge(shade);
    is_wall.at(shade) = occupancy == Occupancy::occupied || (occupancy == Occupancy::unknown && unknown_is_wall);
  }
  PixelWalls walls{blank_grid(image.width, image.height, place, loader)};
  std::size_t pixel = 0;
  for (int y = 0; y < image.height; ++y) {
    loader.spend(image.width);
    for (int x = 0; x < image.width; ++x, ++pixel) {
      const std::uint8_t shade = image.shades[pixel];
      const bool hidden = thresholds.hides(image, pixel);
      walls.counts.at(shade) += hidden ? 0 : 1;
      walls.other_by_luma += !hidden && is_wall.at(shade) != is_wall.at(image.luma(pixel)) ? 1 : 0;
      if (hidden ? unknown_is_wall : is_wall.at(shade)) {
        walls.grid.set_wall({x, y});
      }
    }
  }
  return walls;
}

/// How many pixels the side of a cell is. A resolution that was saved through a float is a little off.
double pixels_per_cell(double cell_size, double resolution) {
  const double scale = cell_size / resolution;
  return std::abs(scale - std::round(scale)) <= 2e-6 * scale ? std::round(scale) : scale;
}

/// Applies the options that follow `unknown`. `robot_radius` is in metres.
Scenario map_for_robot(Grid walls, Frame frame, std::optional<double> robot_radius, Loader& loader) {
  const LoadOptions& options = loader.options();
  const PixelArea pixels{frame, walls.width(), walls.height()};
  if (options.keepout) {
    add_keepout(loader.read(*options.keepout), pixels, walls, loader);
  }
  frame.cell_size = options.cell_size.value_or(frame.cell_size);
  Scenario scenario{.frame = frame};
  if (const double per_cell = pixels_per_cell(frame.cell_size, pixels.frame.cell_size); per_cell > 1) {
    scenario.grid = coarsen(walls, per_cell, loader);
    scenario.pixels.push_back({formats::area_of(scenario.grid), per_cell, std::move(walls)});
  } else {
    scenario.grid = std::move(walls);
  }
  if (robot_radius) {
    scenario.robot_radius = formats::tidy(*robot_radius / frame.cell_size);
  }
  if (options.speed_mask) {
    scenario.terrain =
        read_speed_mask(loader.read(*options.speed_mask), pixels, scenario.grid, frame.cell_size, loader);
  }
  return scenario;
}

}  // namespace

bool is_ros_map(Node root) {
  return root.has("image") && (root.has("resolution") || root.has("origin") || root.has("occupied_thresh"));
}

Scenario read_ros_map(Node root, Loader& loader) {
  refuse_unused_options(root.source(), loader.options(), "a ROS map",
                        {"unknown", "robot-radius", "cell-size", "keepout", "speed-mask"});
  warn_of_other_keys(root, {"image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"},
                     loader);
  const Frame frame = read_ros_frame(root, loader);
  require_sane_sizes(root.source(), loader.options(), frame.cell_size);
  const Thresholds thresholds = read_thresholds(root, loader);
  PixelWalls walls = pixel_walls(read_ros_image(root.at("image"), loader), thresholds, Place(root), loader);
  warn_of_doubtful_floor(walls.counts, thresholds, root, loader);
  if (walls.other_by_luma > 0) {
    Place(root.at("image"))
        .warn(loader, concat("a colour's grey is taken as the mean of its channels, as in ROS 1; Nav2 takes its luma, "
                             "which gives other walls (",
                             counted(walls.other_by_luma, "pixel"), "); save the image in shades of grey"));
  }
  return map_for_robot(std::move(walls.grid), frame, loader.options().robot_radius.value_or(0), loader);
}

bool is_picture(const Source& bytes) { return !image_kind(bytes.content()).empty(); }

Scenario read_picture(const Source& bytes, Loader& loader) {
  const LoadOptions& options = loader.options();
  refuse_unused_options(bytes, options, "a picture",
                        {"resolution", "unknown", "robot-radius", "cell-size", "keepout", "speed-mask"});
  if (!options.resolution && !options.cell_size) {
    bytes.fail(concat("this is a ", image_kind(bytes.content()),
                      " image, which has no scale; give --resolution METRES, the side of a pixel, or for a ROS map "
                      "give the YAML file that names it"));
  }
  const double resolution = options.resolution ? *options.resolution : *options.cell_size;
  if (std::isnan(resolution) || resolution < limits::frame_smallest || resolution > limits::frame_largest) {
    bytes.fail(concat("the side of a pixel is ", resolution, " metres, outside the limits of ", limits::frame_smallest,
                      " to ", limits::frame_largest));
  }
  require_sane_sizes(bytes, options, resolution);
  PixelWalls walls = pixel_walls(read_plain_image(bytes, loader), {}, Place(bytes), loader);
  // The soft edges of lines are no cause for doubt, but a shaded room is.
  const std::size_t grey = count_of(Occupancy::unknown, walls.counts, {});
  if (!options.unknown && 20 * grey > static_cast<std::size_t>(walls.grid.width()) * walls.grid.height()) {
    Place(bytes).warn(loader, concat("what is neither dark nor light (", counted(grey, "pixel"),
                                     ") is read as wall; --unknown floor or --unknown wall settles it"));
  }
  return map_for_robot(std::move(walls.grid), {.cell_size = resolution}, options.robot_radius, loader);
}

}  // namespace sidestep::foreign
