// Maps in pixels: ROS map_server's YAML file that names an image, and a plain picture.
#include <array>
#include <cmath>

#include "core/model/pixels.hpp"
#include "io/import/readers.hpp"
#include "io/ros/map_yaml.hpp"
#include "io/schema/areas.hpp"
#include "io/schema/frame.hpp"
#include "io/schema/pixels.hpp"

namespace sidestep::foreign {
namespace {

/// Nav2's static layer takes this value for "the robot touches an obstacle", and lower ones for free space.
constexpr int least_wall_value = 99;
/// How far JPEG, or a scanner's tint, moves a shade.
constexpr int shade_noise = 8;

struct PixelWalls {
  Grid grid;
  /// The opaque pixels that are unknown, and those that are floor though not quite free.
  std::size_t unknown = 0;
  std::size_t partly_occupied = 0;
  /// The colours that are wall by only one of their mean and their luma.
  std::size_t disputed = 0;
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

/// Nav2's value of each shade, except that unscanned space stays unknown whatever `free_thresh` is.
std::array<int, shade_count> map_values(const Thresholds& thresholds, int noise) {
  const bool may_be_saved = thresholds.mode != RosMode::raw && !thresholds.negate;
  std::array<int, shade_count> values{};
  for (std::size_t shade = 0; shade < shade_count; ++shade) {
    const int value = thresholds.value_of(shade);
    const bool is_unscanned = may_be_saved && std::abs(static_cast<int>(shade) - unscanned_shade) <= noise;
    values.at(shade) = is_unscanned && value < least_wall_value ? unknown_value : value;
  }
  return values;
}

/// The image's top row is the grid's row 0: the frame, not the grid, has y pointing up.
/// A colour is a wall if its mean or its luma is.
PixelWalls pixel_walls(const Image& image, const Thresholds& thresholds, Place place, Loader& loader) {
  const bool unknown_is_wall = loader.options().unknown != Unknown::floor;
  const std::array<int, shade_count> values = map_values(thresholds, image.is_lossy ? shade_noise : 0);
  const auto is_wall = [&](int value) { return value == unknown_value ? unknown_is_wall : value >= least_wall_value; };
  PixelWalls walls{blank_grid(image.width, image.height, place, loader)};
  std::size_t pixel = 0;
  for (int y = 0; y < image.height; ++y) {
    loader.spend(image.width);
    for (int x = 0; x < image.width; ++x, ++pixel) {
      if (thresholds.hides(image, pixel)) {
        walls.grid.set_wall({x, y}, unknown_is_wall);
        continue;
      }
      const int by_mean = values.at(image.shades[pixel]);
      const int by_luma = values.at(image.luma(pixel));
      walls.unknown += by_luma == unknown_value ? 1 : 0;
      if (is_wall(by_mean) != is_wall(by_luma) && std::abs(image.shades[pixel] - image.luma(pixel)) > shade_noise) {
        ++walls.disputed;
      }
      if (is_wall(by_mean) || is_wall(by_luma)) {
        walls.grid.set_wall({x, y});
      } else if (by_luma > 0) {
        ++walls.partly_occupied;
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

/// The map in cells that are `scale` old cells wide, laid from its bottom left corner. A new cell is a wall if it
/// overlaps one, or if its centre is off the map. Requires a finite scale of at least 1.
Grid cells_over(const Grid& grid, double scale, Loader& loader) {
  loader.charge_grid(grid.width(), grid.height());
  Grid coarse = coarsen(grid, scale, loader.meter());
  if (!centre_is_on_pixels(coarse.height() - 1, scale, grid.height())) {
    set_walls(coarse, {0, 0, coarse.width(), 1}, loader);
  }
  if (!centre_is_on_pixels(coarse.width() - 1, scale, grid.width())) {
    set_walls(coarse, {coarse.width() - 1, 0, 1, coarse.height()}, loader);
  }
  return coarse;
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
    scenario.grid = cells_over(walls, per_cell, loader);
    scenario.pixels.push_back({area_of(scenario.grid), per_cell, std::move(walls)});
  } else {
    scenario.grid = std::move(walls);
  }
  if (robot_radius) {
    scenario.robot_radius = tidy(*robot_radius / frame.cell_size);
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
  check_ros_keys(root, {"image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"}, loader);
  const Frame frame = read_ros_frame(root, loader);
  require_sane_sizes(root.source(), loader.options(), frame.cell_size);
  const Thresholds thresholds = read_thresholds(root, loader);
  PixelWalls walls = pixel_walls(read_ros_image(root.at("image"), loader), thresholds, Place(root), loader);
  if (walls.partly_occupied > 0) {
    Place(root.at("image"))
        .warn(loader, concat("values from 1 to 98 (", counted(walls.partly_occupied, "pixel"),
                             ") are plain floor, as in Nav2's static layer"));
  }
  if (walls.disputed > 0) {
    Place(root.at("image"))
        .ask(loader,
             concat("versions of ROS disagree on which colours are walls (", counted(walls.disputed, "pixel"),
                    "), so each is read as a wall; save the image in shades of grey"),
             {{"--accept", "colours"}});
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
  if (!options.unknown && 20 * walls.unknown > static_cast<std::size_t>(walls.grid.width()) * walls.grid.height()) {
    Place(bytes).ask(loader,
                     concat("what is neither dark nor light (", counted(walls.unknown, "pixel"),
                            ") may be wall or floor; --unknown says which"),
                     {{"--unknown", "wall"}});
  }
  return map_for_robot(std::move(walls.grid), {.cell_size = resolution}, options.robot_radius, loader);
}

}  // namespace sidestep::foreign
