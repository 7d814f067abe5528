#include "io/level/roles.hpp"

#include <array>

#include "io/level/ground.hpp"
#include "io/level/names.hpp"

namespace sidestep::foreign {
namespace {

constexpr auto renamed_keys =
    word_list("speed", "sight", "radius", "angle", "facing", "size", "energy", "max_energy", "drain", "refill", "slide",
              "needs", "spends", "while", "unless", "range", "lasts", "clears");

std::optional<Role> role_called(std::string_view word) {
  const std::string plain = folded(word);
  const auto position = find_word(plain == "oneway"     ? "one_way"
                                  : plain == "smallkey" ? "small_key"
                                                        : plain,
                                  role_words);
  return position ? std::optional{static_cast<Role>(*position)} : std::nullopt;
}

/// These words are also what games call mere props, so a class that is named so yields to every option.
bool is_of_dungeons(Role role) { return role >= Role::item && role != Role::slow && role != Role::one_way; }

/// A window and cover need no value.
Properties setting_for(Role role, std::string_view value) {
  Properties setting;
  if (role == Role::window || role == Role::cover) {
    set_property(setting, "sight", role == Role::window ? "clear" : "cover");
  } else if (!value.empty()) {
    set_property(setting, setting_of(role), value).is_in_cells = true;
  }
  return setting;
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

std::string_view setting_of(Role role) {
  if (role == Role::start || role == Role::guard) {
    return "size";
  }
  return role == Role::slow ? "cost" : role > Role::slow && role < Role::window ? word_of(role) : "";
}

Roles::Given Roles::parse(const std::string& name, std::string_view text) {
  std::string_view value = text;
  Given given{.spelling = name, .role = role_called(take_until(value, ':'))};
  given.property = given.role == Role::ignore ? PropertyRole{.is_ignored = true} : property_role_called(text);
  given.is_walkable = same_word(text, "walkable");
  const std::string words = concat("--role gives ", in_quotes(name), " the role ", in_quotes(text));
  if (!given.role && !given.property && !given.is_walkable) {
    throw InputError(concat(words, ", but a role is ", one_of(role_words)));
  }
  if (given.role) {
    given.setting = setting_for(*given.role, value);
    Properties copy = given.setting;
    const bool is_valid = setting_of(*given.role) == "size"
                              ? to_size(value).has_value()
                              : !setting_of(*given.role).empty() && has_settings(take_terrain(copy));
    if (!value.empty() && !is_valid) {
      throw InputError(concat(words,
                              ", but a setting is a cost of at least 1 or a direction, as in slow:3 or one_way:up; "
                              "a whole amount, as in drain:1 or refill:5; a direction or ahead, as in slide:ahead; or "
                              "a size, as in guard:2x2"));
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
  if (given->role >= Role::slow && !given->setting.empty()) {
    Properties left = object.properties;
    if (static_cast<void>(take_terrain(left)); left.contains(given->setting.begin()->first)) {
      object.properties.erase(given->setting.begin()->first);
    }
  }
  object.properties.insert(given->setting.begin(), given->setting.end());
}

void Roles::assign(LevelObject& object) {
  const std::optional<Role> named = role_called(object.class_name());
  object.role = named && is_of_dungeons(*named) ? std::nullopt : named;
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
  // An Item may be anything, and Cover is as often an obstacle.
  if (const auto named = role_called(object.class_name());
      !object.role && named && named != Role::item && named != Role::cover) {
    object.role = named;
    object.properties.merge(setting_for(*named, ""));
  }
}

std::optional<CellRole> Roles::of_cells(std::string_view name, std::string_view own) {
  using enum Role;
  static constexpr std::array plain_roles{wall, ignore, deadly, guard, fire, goal, start, item, lever};
  CellRole found;
  const auto is_fit = [&](const Given& given) {
    // A guard that is painted as a tile stands still.
    found.role = given.role == guard ? deadly : given.role.value_or(ignore);
    Properties setting = given.setting.empty() ? setting_for(found.role, own) : given.setting;
    found.terrain = found.role >= slow ? take_terrain(setting) : Terrain{};
    return has_settings(found.terrain) || (given.setting.empty() && std::ranges::count(plain_roles, given.role) != 0);
  };
  return use(name, is_fit) != nullptr ? std::optional{found} : std::nullopt;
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
