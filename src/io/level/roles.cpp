#include "io/level/roles.hpp"

#include <array>

#include "io/level/ground.hpp"
#include "io/level/names.hpp"

namespace sidestep::foreign {
namespace {

constexpr auto renamed_keys = word_list("speed", "sight", "radius", "angle", "facing");

std::optional<Role> role_called(std::string_view word) {
  const std::string plain = folded(word);
  const auto position = find_word(plain == "oneway" ? "one_way" : plain, role_words);
  return position ? std::optional{static_cast<Role>(*position)} : std::nullopt;
}

/// "pixels", "cells", a key, or a key and a unit, as in "sight:pixels".
std::optional<PropertyRole> property_role_called(std::string_view text) {
  std::string_view unit = text;
  std::string_view key = take_until(unit, ':');
  if (!find_word(key, renamed_keys)) {
    key = {};
    unit = text;
  }
  const bool is_valid = unit.empty() ? !key.empty() : same_word(unit, "pixels") || same_word(unit, "cells");
  return is_valid ? std::optional{PropertyRole{false, folded(key), same_word(unit, "pixels")}} : std::nullopt;
}

}  // namespace

Roles::Given Roles::parse(const std::string& name, std::string_view text) {
  std::string_view value = text;
  Given given{.spelling = name, .role = role_called(take_until(value, ':'))};
  given.property = given.role == Role::ignore ? PropertyRole{.is_ignored = true} : property_role_called(text);
  given.is_walkable = same_word(text, "walkable");
  const std::string words = concat("--role gives ", in_quotes(name), " the role ", in_quotes(text));
  if (!given.role && !given.property && !given.is_walkable) {
    throw InputError(concat(words, ", but a role is ", one_of(role_words)));
  }
  if (given.role && !value.empty()) {
    set_property(given.setting, given.role == Role::slow ? "cost" : "one_way", value);
    if (Properties copy = given.setting; given.role < Role::slow || !has_settings(take_terrain(copy))) {
      throw InputError(
          concat(words, ", but a setting is a cost of at least 1 or a direction, as in slow:3 or one_way:up"));
    }
  }
  return given;
}

Roles::Roles(const Source& source, const LoadOptions& options) {
  for (const auto& entry : options.roles) {
    given_.insert_or_assign(folded(entry.first),
                            Place(source).blame("", [&] { return parse(entry.first, entry.second); }));
  }
}

template <typename Test>
const Roles::Given* Roles::use(std::string_view name, Test is_fit) {
  const auto found = given_.find(folded(name));
  if (found == given_.end() || !std::invoke(is_fit, found->second)) {
    return nullptr;
  }
  found->second.is_used = true;
  return &found->second;
}

void Roles::apply(std::string_view name, LevelObject& object) {
  const Given* const given = use(name, &Given::role);
  if (given == nullptr) {
    return;
  }
  object.role = given->role;
  // The object's own value wins, if it is one that can be honoured.
  if (Properties own = object.properties; !given->setting.empty() && !has_settings(take_terrain(own))) {
    object.properties.erase(given->setting.begin()->first);
  }
  object.properties.insert(given->setting.begin(), given->setting.end());
}

void Roles::assign(LevelObject& object) {
  object.role = role_called(object.class_name());
  apply(object.class_name(), object);
  for (const std::string& label : object.labels()) {
    apply(concat(object.class_name(), ':', label), object);
  }
  if (!object.role) {
    apply("layer:" + object.layer, object);
  }
}

void Roles::assign_rest(LevelObject& object) {
  if (object.is_presumed_wall) {
    object.is_presumed_wall = !given_.contains("*");
  } else if (!object.role && names_collision(object.class_name()) &&
             wall_hint(object.class_name()) == WallHint::plainly) {
    object.role = Role::wall;
  } else if (!object.role) {
    apply("*", object);
  }
}

std::optional<CellRole> Roles::of_cells(std::string_view name) {
  using enum Role;
  static constexpr std::array plain_roles{wall, ignore, deadly, guard, fire, goal, start};
  const Given* const given =
      use(name, [](const Given& it) { return !it.setting.empty() || std::ranges::count(plain_roles, it.role) != 0; });
  if (given == nullptr) {
    return std::nullopt;
  }
  Properties setting = given->setting;
  // A guard that is painted as a tile stands still.
  return CellRole{given->role == guard ? deadly : given->role.value_or(ignore), take_terrain(setting)};
}

std::optional<PropertyRole> Roles::of_property(const LevelObject& object, const Property& property) {
  // The last is for an object that has no class of its own, or one that cannot be typed.
  for (const std::string& owner : {object.class_name(), std::string("*")}) {
    if (const Given* const given = owner.empty() ? nullptr : use(owner + property.name, &Given::property)) {
      return given->property;
    }
  }
  return std::nullopt;
}

bool Roles::is_walkable_layer(std::string_view name) {
  return use(concat("layer:", name), &Given::is_walkable) != nullptr;
}

Ambiguity::Setting Roles::setting(std::string_view name, std::string_view role) const {
  if (const auto known = given_.find(folded(name)); known != given_.end()) {
    name = known->second.spelling;
  } else if (folded(name).empty() || printable(name) != name) {
    name = "*";
  }
  // A dash in front would look like an option, and folding drops it anyway.
  name.remove_prefix(std::min(name.find_first_not_of("- "), name.size()));
  return {"--role", concat(name, '=', role)};
}

void Roles::remark_on_unused(Remarks& remarks) const {
  for (const auto& [name, given] : given_) {
    if (!given.is_used && name != "*") {
      const bool lacks_setting = given.role >= Role::slow && given.setting.empty();
      remarks.add("--role names what this level does not have", in_quotes(given.spelling),
                  lacks_setting ? "tiles and IntGrid values need a setting, as in slow:3 or one_way:up" : "");
    }
  }
}

LevelObject object_of_cells(std::string name, Role role, Cells cells, Place place) {
  const Rect first = cells.rects().front();
  const Point spot{first.x + 0.5, first.y + 0.5};
  return {.place = place,
          .name = std::move(name),
          .shape = {Shape::Kind::point, {spot}},
          .cells = std::move(cells),
          .spot = spot,
          .role = role};
}

}  // namespace sidestep::foreign
