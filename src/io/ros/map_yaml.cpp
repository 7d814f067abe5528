#include "io/ros/map_yaml.hpp"

#include <cmath>
#include <numbers>

#include "io/schema/node_values.hpp"

namespace sidestep::foreign {
namespace {

double read_threshold(Node node) {
  const double share = node.number();
  if (share < 0 || share > 1) {
    node.fail_expecting("a number from 0 to 1");
  }
  return share;
}

double read_yaw(Node node, Loader& loader) {
  // A map saved from an all-zero quaternion has one of these.
  if (node.is_scalar() && find_word(node.text(), word_list("nan", "-nan", ".nan"))) {
    Place(node).warn(loader, "the origin's yaw is not a number, and is read as 0");
    return 0;
  }
  const double yaw = frame_number(node);
  if (loader.accepts("yaw")) {
    return yaw;
  }
  if (std::abs(std::remainder(yaw, 2 * std::numbers::pi)) > 1e-5) {
    Place(node).ask(
        loader,
        concat("the origin's yaw of ", yaw,
               " is ignored, as by Nav2's costmaps; to turn the map by it, as RViz does, give --accept yaw"),
        {{"--accept", "no-yaw"}});
  }
  return 0;
}

/// Whether the two differ in at most two letters' worth, between a common beginning and end.
bool may_be_misspelt(std::string_view word, std::string_view key) {
  for (; !word.empty() && !key.empty() && word.front() == key.front(); key.remove_prefix(1)) {
    word.remove_prefix(1);
  }
  for (; !word.empty() && !key.empty() && word.back() == key.back(); key.remove_suffix(1)) {
    word.remove_suffix(1);
  }
  return word.size() <= 2 && key.size() <= 2;
}

}  // namespace

int Thresholds::value_of(std::size_t shade) const {
  if (mode == RosMode::raw) {
    return shade > occupied_value ? unknown_value : static_cast<int>(shade);
  }
  const double share = static_cast<double>(negate ? shade : UINT8_MAX - shade) / UINT8_MAX;
  if (share <= free) {
    return 0;
  }
  if (share >= occupied) {
    return occupied_value;
  }
  return mode == RosMode::trinary ? unknown_value
                                  : static_cast<int>(std::lround(occupied_value * (share - free) / (occupied - free)));
}

void check_ros_keys(Node root, std::initializer_list<std::string_view> known, Loader& loader) {
  const auto matters = [&](const Node::Member& member, std::string_view nearest) {
    return may_be_misspelt(member.key.text(), nearest) && !root.has(nearest);
  };
  report_other_keys(root, known, loader, matters, {{"--accept", "other-keys"}});
}

Thresholds read_thresholds(Node root, Loader& loader) {
  Thresholds thresholds{.free = read_threshold(root.at("free_thresh")),
                        .occupied = read_threshold(root.at("occupied_thresh"))};
  if (thresholds.free > thresholds.occupied) {
    root.at("free_thresh").fail("it is above occupied_thresh");
  }
  if (const auto mode = root.find("mode")) {
    thresholds.mode = static_cast<RosMode>(mode->choice(word_list("trinary", "scale", "raw")));
  }
  if (const auto negate = root.find("negate")) {
    thresholds.negate = negate->boolean();
    if (thresholds.negate && thresholds.mode == RosMode::raw) {
      Place(*negate).ask(loader, "negate is ignored in raw mode, as in Nav2, but ROS 1 would apply it",
                         {{"--accept", "no-negate"}});
    }
  }
  return thresholds;
}

Frame read_ros_frame(Node root, Loader& loader) {
  const Node origin = root.at("origin");
  origin.expect_items(3, 3, "[x, y, yaw]");
  return {.origin_x = frame_number(origin.item(0)),
          .origin_y = frame_number(origin.item(1)),
          .yaw = read_yaw(origin.item(2), loader),
          .cell_size = frame_number(root.at("resolution"), limits::frame_smallest)};
}

Image read_ros_image(Node name, Loader& loader) {
  Source source = read_named_file(name, loader);
  // An editor may have saved a PGM that is text with a byte-order mark, or as UTF-16.
  const std::string_view start = source.content().substr(0, 4);
  if (image_kind(source.content()).empty() && start.find('P') != std::string_view::npos) {
    source.decode();
  }
  return Place(source).blame("", [&] { return read_image(source.content(), loader); });
}

Image read_plain_image(const Source& bytes, Loader& loader) {
  Image image = Place(bytes).blame("", [&] { return read_image(bytes.content(), loader); });
  loader.spend(image.shades.size());
  for (std::size_t pixel = 0; pixel < image.shades.size(); ++pixel) {
    const int ink = (UINT8_MAX - image.luma(pixel)) * image.opacity(pixel) / UINT8_MAX;
    image.shades[pixel] = static_cast<std::uint8_t>(UINT8_MAX - ink);
  }
  return {.width = image.width, .height = image.height, .shades = std::move(image.shades), .is_lossy = image.is_lossy};
}

}  // namespace sidestep::foreign
