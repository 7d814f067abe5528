// An object of a Tiled or LDtk level.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "io/import/common.hpp"
#include "io/level/properties.hpp"
#include "io/level/shape.hpp"

namespace sidestep::foreign {

/// Those from `slow` on are kinds of terrain.
enum class Role {
  start,
  goal,
  guard,
  fire,
  door,
  wall,
  ignore,
  key,
  gate,
  switch_,
  link,
  stop,
  collect,
  deadly,
  relay,
  item,
  small_key,
  lever,
  slow,
  one_way,
  drain,
  refill,
  slide,
  window,
  cover
};

/// In the order of Role.
inline constexpr auto role_words = word_list(
    "start", "goal", "guard", "fire", "door", "wall", "ignore", "key", "gate", "switch", "link", "stop", "collect",
    "deadly", "relay", "item", "small_key", "lever", "slow", "one_way", "drain", "refill", "slide", "window", "cover");

[[nodiscard]] inline std::string_view word_of(Role role) { return role_words.at(static_cast<std::size_t>(role)); }

/// All coordinates are in the map's cells.
struct LevelObject {
  Place place;
  /// What the editor's references call it.
  std::string id{};
  std::string type{};
  std::string name{};
  /// The name of its layer, and the tags of its class.
  std::string layer{};
  std::vector<std::string> tags{};
  Shape shape{};
  /// In place of a shape, for one that is painted as tiles.
  Cells cells{};
  /// Where it stands, as an agent or a guard.
  Point spot{};
  /// Where a guard goes from there.
  std::vector<Point> patrol{};
  /// It goes from the last of those straight back to its spot.
  bool loops = false;
  /// Where a link leads, if a field gives that as a point.
  std::optional<Point> destination{};
  Properties properties{};
  /// Whether it is drawn rotated or flipped.
  bool is_turned = false;
  /// The degrees to which that has turned its front, which is otherwise to the right.
  double facing = 0;
  std::optional<Role> role{};
  /// It is a wall by its layer or its tile, and not by its class.
  bool is_presumed_wall = false;

  /// An object without a class is judged by its name.
  [[nodiscard]] const std::string& class_name() const { return type.empty() ? name : type; }

  /// What the option `roles` calls it: its class or, without one, its layer.
  [[nodiscard]] std::string name_in_roles() const { return class_name().empty() ? "layer:" + layer : class_name(); }

  [[nodiscard]] bool has_sight() const { return properties.contains("sight") || properties.contains("sightrange"); }

  [[nodiscard]] bool is_doorway() const { return role == Role::gate || role == Role::door; }
  [[nodiscard]] bool can_be_switched() const {
    return is_doorway() || role == Role::guard || role == Role::fire || role == Role::deadly;
  }
  [[nodiscard]] bool is_item() const { return role == Role::item || role == Role::small_key; }

  /// For messages: "the 'Door' object 'vault'".
  [[nodiscard]] std::string title() const {
    return type.empty() || name.empty()
               ? concat("the object", class_name().empty() ? "" : " " + in_quotes(class_name()))
               : concat("the ", in_quotes(type), " object ", in_quotes(name));
  }

  /// Folded: its name, and the properties that tell one item of a class from another.
  [[nodiscard]] std::vector<std::string> labels() const {
    std::vector<std::string> all{folded(name)};
    for (const std::string_view key : label_keys) {
      if (const auto found = properties.find(key); found != properties.end() && found->second.references.empty()) {
        all.push_back(folded(found->second.text));
      }
    }
    std::erase(all, "");
    return all;
  }

  void move_by(Point shift) {
    const auto move = [&](Point& point) { point = {point.x + shift.x, point.y + shift.y}; };
    std::for_each(shape.points.begin(), shape.points.end(), move);
    std::for_each(patrol.begin(), patrol.end(), move);
    move(spot);
    if (destination) {
      move(*destination);
    }
  }

  static constexpr auto label_keys = word_list("type", "kind", "item", "id");
};

/// Folded: the properties that hold a guard's way.
inline constexpr auto patrol_keys =
    word_list("patrol", "route", "path", "waypoints", "patrolpath", "patrolroute", "patrolpoints");

/// Folded: the properties in which a link names where it leads.
inline constexpr auto destination_keys = word_list("to", "destination", "target", "targets");

}  // namespace sidestep::foreign
