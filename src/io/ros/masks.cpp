// Nav2's filter masks. Each is a ROS map of its own size and place, or a plain picture that covers the map.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "core/model/pixels.hpp"
#include "io/import/readers.hpp"
#include "io/ros/map_yaml.hpp"
#include "io/schema/frame.hpp"
#include "io/schema/node_values.hpp"

namespace sidestep::foreign {
namespace {

/// Speed limits are held in hundredths of a percent.
constexpr int full_speed = 10'000;
/// Costs whose common denominator is larger are rounded up to hundredths, which leaves room for a scenario's own.
constexpr std::int64_t most_exact_denominator = 100'000;

struct Mask {
  Image image{};
  Thresholds thresholds{};
  /// From the map's origin along the map's axes, in metres.
  Metres corner{};
  double resolution = 1;
  /// A value v is a limit of base + multiplier · v percent. These two are those of Nav2's bring-up parameters, whatever
  /// the mode.
  double base = 100;
  double multiplier = -1;
};

Mask read_mask_picture(const Source& source, const PixelArea& map, Thresholds thresholds, Loader& loader) {
  Mask mask{.image = read_plain_image(source, loader), .thresholds = thresholds, .resolution = map.frame.cell_size};
  if (mask.image.width != map.width || mask.image.height != map.height) {
    source.fail(concat("the mask is ", mask.image.width, " by ", mask.image.height, " pixels, but the map is ",
                       map.width, " by ", map.height, "; give a YAML file with its origin and resolution"));
  }
  return mask;
}

/// The pixels that are grey, but that the mode `trinary` leaves unknown. A copy of the map's unscanned space is not.
std::size_t unread_greys(const Mask& mask, Loader& loader) {
  std::size_t count = 0;
  loader.spend(mask.image.shades.size());
  for (std::size_t pixel = 0; mask.thresholds.mode == RosMode::trinary && pixel < mask.image.shades.size(); ++pixel) {
    const std::uint8_t shade = mask.image.luma(pixel);
    count += shade != unscanned_shade && mask.thresholds.value_of(shade) == unknown_value ? 1 : 0;
  }
  return count;
}

/// `for_picture` judges a plain picture's pixels.
Mask read_mask(Source& source, const PixelArea& map, Thresholds for_picture, Loader& loader) {
  if (is_picture(source)) {
    return read_mask_picture(source, map, for_picture, loader);
  }
  source.decode();
  const Document document(source, loader);
  const Node root = document.root();
  if (!is_ros_map(root)) {
    source.fail("a mask is a picture, or a ROS map's YAML file with 'image', 'resolution' and 'origin'");
  }
  check_ros_keys(
      root, {"image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode", "base", "multiplier"},
      loader);
  const Frame frame = read_ros_frame(root, loader);
  if (std::abs(frame.yaw - map.frame.yaw) > 1e-6) {
    root.at("origin").fail(concat("the mask's yaw is ", frame.yaw, ", but the map's is ", map.frame.yaw));
  }
  const auto [right, up] = cells_from_origin({frame.origin_x, frame.origin_y}, map.frame);
  Mask mask{.image = read_ros_image(root.at("image"), loader),
            .thresholds = read_thresholds(root, loader),
            .corner = {right * map.frame.cell_size, up * map.frame.cell_size},
            .resolution = frame.cell_size};
  const auto number = [](const Node& node) { return frame_number(node); };
  read_key(root, "base", mask.base, number);
  read_key(root, "multiplier", mask.multiplier, number);
  return mask;
}

/// The mask's pixels from `first` up to `end` along an axis.
struct PixelRun {
  int first = 0;
  int end = 0;
};

/// For each of the cells along an axis, the pixels that it overlaps. The pixels begin `offset` metres after the cells.
std::vector<PixelRun> runs_under(int cells, double cell_size, double offset, int pixels, double resolution) {
  const double slack = pixel_slack * std::min(cell_size / resolution, 1.0);
  const auto within = [&](double pixel) { return static_cast<int>(std::clamp<double>(pixel, 0, pixels)); };
  std::vector<PixelRun> runs;
  runs.reserve(cells);
  for (int i = 0; i < cells; ++i) {
    runs.push_back({within(std::floor((i * cell_size - offset) / resolution + slack)),
                    within(std::ceil(((i + 1) * cell_size - offset) / resolution - slack))});
  }
  return runs;
}

/// Calls `visit(cell, weight)`, row by row, with the greatest `weigh(value)` of the pixels that each floor cell
/// overlaps, unless that is 0. Costs O(cells + pixels).
template <typename Weigh, typename Visit>
void lay_over(const Mask& mask, const Source& source, const Grid& grid, double cell_size, Weigh weigh, Visit visit,
              Loader& loader) {
  const Image& image = mask.image;
  std::array<int, shade_count> weights{};
  for (std::size_t shade = 0; shade < shade_count; ++shade) {
    const int value = mask.thresholds.value_of(shade);
    weights.at(shade) = value <= 0 ? 0 : weigh(value);
  }
  const auto columns = runs_under(grid.width(), cell_size, mask.corner.x, image.width, mask.resolution);
  const auto rows_upwards = runs_under(grid.height(), cell_size, mask.corner.y, image.height, mask.resolution);
  const auto greatest_in = [&](PixelRun column, PixelRun rows) {
    int greatest = 0;
    for (int row = rows.first; row < rows.end; ++row) {
      loader.spend(1 + column.end - column.first);
      const std::size_t left = static_cast<std::size_t>(image.height - 1 - row) * image.width;
      for (std::size_t pixel = left + column.first; pixel < left + column.end; ++pixel) {
        greatest = std::max(greatest, mask.thresholds.hides(image, pixel) ? 0 : weights.at(image.luma(pixel)));
      }
    }
    return greatest;
  };
  bool has_effect = false;
  for (const auto [x, y] : CellsIn{area_of(grid), &loader.meter()}) {
    const int weight = grid.is_floor({x, y}) ? greatest_in(columns[x], rows_upwards[grid.height() - 1 - y]) : 0;
    if (weight > 0) {
      has_effect = true;
      visit(Cell{x, y}, weight);
    }
  }
  if (!has_effect) {
    const PixelRun all_columns{columns.front().first, columns.back().end};
    const PixelRun all_rows{rows_upwards.front().first, rows_upwards.back().end};
    if (greatest_in(all_columns, all_rows) == 0 && greatest_in({0, image.width}, {0, image.height}) > 0) {
      Place(source).ask(loader, "all that the mask marks is off the map; check its origin and resolution",
                        {{"--accept", "mask-off-map"}});
    } else {
      Place(source).warn(loader, "the mask marks none of the map's floor");
    }
  }
}

std::vector<Terrain> terrain_of(const std::map<int, Cells>& cells_by_limit) {
  std::int64_t denominator = 1;
  for (const auto& [limit, cells] : cells_by_limit) {
    denominator = std::lcm(denominator, Cost{full_speed, limit}.denominator());
    if (denominator > most_exact_denominator) {
      break;
    }
  }
  return mapped(cells_by_limit, [&](const auto& entry) {
    const auto& [limit, cells] = entry;
    const Cost rounded{(100 * full_speed + limit - 1) / limit, 100};
    return Terrain{.cells = cells, .cost = denominator > most_exact_denominator ? rounded : Cost{full_speed, limit}};
  });
}

}  // namespace

void add_keepout(Source source, const PixelArea& map, Grid& pixels, Loader& loader) {
  const Mask mask = read_mask(source, map, {}, loader);
  // As for a picture of a map, soft edges are no cause for doubt, but a shaded zone is.
  if (const std::size_t greys = unread_greys(mask, loader);
      is_picture(source) && 20 * greys > mask.image.shades.size()) {
    Place(source).ask(
        loader,
        concat("what is neither dark nor light (", counted(greys, "pixel"), ") is not kept out; paint the zones black"),
        {{"--accept", "mask-greys"}});
  }
  std::size_t discouraged = 0;
  const auto keep_out = [&](Cell cell, int value) {
    pixels.set_wall(cell, value == occupied_value);
    discouraged += value == occupied_value ? 0 : 1;
  };
  lay_over(mask, source, pixels, map.frame.cell_size, std::identity{}, keep_out, loader);
  if (discouraged > 0) {
    Place(source).warn(loader, concat("values below 100 (", counted(discouraged, "pixel"),
                                      "), which Nav2 only discourages, are read as plain floor; the mode trinary "
                                      "and a lower occupied_thresh make them wall"));
  }
}

std::vector<Terrain> read_speed_mask(Source source, const PixelArea& map, const Grid& cells, double cell_size,
                                     Loader& loader) {
  const Mask mask = read_mask(source, map, {.mode = RosMode::scale, .free = 0, .occupied = 1}, loader);
  if (const std::size_t greys = unread_greys(mask, loader); greys > 0) {
    Place(source).ask(loader,
                      concat("in the mode trinary, greys between the thresholds (", counted(greys, "pixel"),
                             ") set no limit; a speed mask usually has 'mode: scale'"),
                      {{"--accept", "mask-greys"}});
  }
  // Weights rise as limits fall. The least marks what Nav2 takes for no limit: 0, or one outside 0 to 100 percent.
  constexpr int void_limit = 1;
  const auto weigh = [&](int value) {
    const double limit = std::floor(100 * (mask.base + mask.multiplier * value) + 1e-6);
    if (limit == full_speed) {
      return 0;
    }
    return limit < 1 || limit > full_speed ? void_limit : void_limit + full_speed - static_cast<int>(limit);
  };
  std::map<int, Cells> cells_by_limit;
  std::size_t unlimited = 0;
  Rect run{0, -1, 0, 1};
  int run_weight = void_limit;
  const auto end_run = [&] {
    if (run_weight == void_limit) {
      unlimited += run.width;
    } else {
      loader.charge(3 * sizeof(Rect));
      cells_by_limit[void_limit + full_speed - run_weight].add(run);
    }
  };
  const auto slow_down = [&](Cell cell, int weight) {
    if (cell != Cell{run.x + run.width, run.y} || weight != run_weight) {
      end_run();
      run = {cell.x, cell.y, 0, 1};
      run_weight = weight;
    }
    ++run.width;
  };
  lay_over(mask, source, cells, cell_size, weigh, slow_down, loader);
  end_run();
  if (unlimited > 0) {
    Place(source).warn(loader, concat("a limit of 0, or outside 0 to 100 percent, is no limit (",
                                      counted(unlimited, "floor cell"), "), as in Nav2; --keepout closes an area"));
  }
  return terrain_of(cells_by_limit);
}

}  // namespace sidestep::foreign
