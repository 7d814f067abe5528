// The properties of a level's objects that are the game's own: other names, other units and other values.
#include <algorithm>
#include <cmath>

#include "io/level/names.hpp"
#include "io/level/steps.hpp"

namespace sidestep::foreign {
namespace {

/// Games seldom go faster, see further or have creatures larger than so many cells; as pixels these numbers are small.
constexpr double most_cells_of_speed = 8;
constexpr double most_cells_of_sight = 24;
constexpr double most_cells_of_size = 7;

bool looks_like_pixels(Role role, std::string_view key, std::string_view text) {
  const double number = to_number(text).value_or(0);
  if (key == "size") {
    return std::ranges::any_of(sides_in(text), [](double side) { return side > most_cells_of_size; });
  }
  if (key == "sight" || key == "sightrange" || (key == "range" && role == Role::fire)) {
    return number > most_cells_of_sight;
  }
  return (key == "speed" || key == "radius" || key == "clearance") && number > most_cells_of_speed;
}

/// A lone number may as well be a scale or a rank.
bool is_unclear_size(std::string_view key, std::string_view text) { return key == "size" && to_number(text) > 1; }

std::string option_name_of(const LevelObject& object, const Property& property) {
  const std::string& type = object.class_name();
  return concat(folded(type).empty() || printable(type) != type ? "*" : type, '.', property.name);
}

std::string owner_of(const LevelObject& object) {
  return object.class_name().empty() ? "objects without a class" : in_quotes(object.class_name()) + " objects";
}

void take_property_roles(LevelObject& object, double cell_pixels, Roles& roles) {
  Properties changed;
  bool has_lost_facing = false;
  std::erase_if(object.properties, [&](const auto& entry) {
    const std::optional<PropertyRole> role = roles.of_property(object, entry.second);
    if (role && role->is_ignored) {
      has_lost_facing = has_lost_facing || entry.first.ends_with("facing") || entry.first == "direction" ||
                        entry.first.find("sweep") != std::string::npos;
    } else if (role) {
      const std::string& key = role->key.empty() ? entry.first : role->key;
      Property& property = changed[key] = entry.second;
      if (const auto number = to_number(property.text); number && role->is_in_pixels) {
        // A fire's range is in whole steps.
        property.text = concat(key == "range" ? std::ceil(*number / cell_pixels) : *number / cell_pixels);
      } else if (const std::vector<double> sides = sides_in(property.text); !sides.empty() && role->is_in_pixels) {
        property.text = concat(sides.front() / cell_pixels, 'x', sides.back() / cell_pixels);
      }
      property.is_in_cells = true;
      property.custom_type.clear();
    }
    return role.has_value();
  });
  changed.merge(object.properties);
  object.properties = std::move(changed);
  // A guard that may face any way is safe only as one that sees all round.
  if (has_lost_facing) {
    object.properties.erase("angle");
    object.properties.erase("sightangle");
  }
}

/// Throws InputError, without a place, if the role reads this property and cannot take its value.
void try_property(Role role, const std::string& key, const Property& property) {
  Properties one{{key, property}};
  one.try_emplace("sightrange", Property{"sight_range", "1"});
  const auto take = [&](auto record) { take_properties(one, record); };
  if (role == Role::start) {
    take(Agent{});
  } else if (role == Role::guard) {
    take(Mover{});
  } else if (role == Role::fire) {
    take(Spread{});
  } else if (role == Role::door || role == Role::deadly) {
    take(Timed{});
  } else if (role == Role::gate) {
    take(Gate{});
  } else if (role == Role::link) {
    take(Link{});
  }
}

/// The key that an object's number probably stands for. Empty if there is none.
std::string_view likely_key_of(const LevelObject& object, const Property& property) {
  const std::vector<std::string> words = words_in(property.name);
  const auto has = [&](auto... any) {
    return std::ranges::any_of(words, [&](const std::string& word) { return ((word == any) || ...); });
  };
  if (to_number(property.text).value_or(0) <= 0) {
    return "";
  }
  if (object.role == Role::drain || object.role == Role::refill) {
    return has("damage", "heal", "health", "hp", "amount", "value") ? word_of(*object.role) : "";
  }
  if (object.role != Role::guard && object.role != Role::start) {
    return "";
  }
  if (has("speed", "velocity") && (words.size() == 1 || has("move", "movement", "walk", "run", "patrol", "max"))) {
    return "speed";
  }
  if (object.role == Role::start) {
    return "";
  }
  if (has("fov") || (has("angle") && words.size() > 1)) {
    return "angle";
  }
  const bool is_sight = has("sight", "vision", "view", "detect", "detection", "aggro", "chase", "range");
  return is_sight && !has("speed", "patrol") ? "sight" : "";
}

bool may_matter(const LevelObject& object, const std::string& key, const Property& property) {
  if (to_number(property.text) == 0.0) {
    return key == "facing";
  }
  if (object.is_item() && find_word(key, word_list("count", "amount", "quantity", "value", "worth"))) {
    return to_number(property.text) > 1;
  }
  return bears_on_behaviour(property.name) || (object.role >= Role::slow && !likely_key_of(object, property).empty());
}

}  // namespace

void settle_properties(LevelObject& object, double cell_pixels, LevelContext& level) {
  take_property_roles(object, cell_pixels, level.roles);
  const Role role = object.role.value_or(Role::ignore);
  const bool sees = object.has_sight();
  if (role == Role::guard && sees && !object.properties.contains("facing")) {
    rename_property(object.properties, "direction", "facing");
  }
  const bool moves = role == Role::start || role == Role::guard || role == Role::fire;
  for (const auto& [key, property] : object.properties) {
    level.loader->spend(200);
    const auto ask = [&, &asked = property](const std::string& finding, std::string_view answer) -> LevelAmbiguity& {
      return level.remarks.ask(object.place,
                               concat("the property ", in_quotes(asked.name), " of ", owner_of(object), finding),
                               in_quotes(asked.text), level.roles.setting(option_name_of(object, asked), answer));
    };
    if (moves && !property.is_in_cells && cell_pixels > 1 && looks_like_pixels(role, key, property.text)) {
      ask(concat(" looks like pixels, of which a cell has ", cell_pixels), "pixels").advice =
          "the role cells takes it as it is, and ignore drops it";
    } else if (setting_of(role) == "size" && !property.is_in_cells && is_unclear_size(key, property.text)) {
      ask(" may be a size in cells", "cells").advice = "the role ignore drops it";
    } else if (role == Role::guard && key.ends_with("facing") && !property.custom_type.empty() &&
               !property.text.empty()) {
      ask(concat(" is an index in the enum ", in_quotes(property.custom_type), ", whose project was not found"),
          "ignore")
          .advice = "a guard whose facing is ignored sees all round";
    } else if (!key.ends_with("facing") || sees) {
      try {
        try_property(role, key, property);
      } catch (const InputError& error) {
        ask(" cannot be read", "ignore").advice = error.what();
      }
    }
  }
}

void ask_about_energy(const LevelObject& start, LevelContext& level) {
  const std::string finding = "ground drains energy, but starts have none, so it does them no harm";
  for (const auto& [key, property] : start.properties) {
    if (names_energy(property.name) && to_integer(property.text) > 0 && !level.loader->accepts("no-energy")) {
      level.remarks
          .ask(start.place, finding, start.title(), level.roles.setting(option_name_of(start, property), "energy"))
          .stage = LevelAmbiguity::Stage::details;
      return;
    }
  }
  level.remarks.ask_to_accept("no-energy", finding, start.title(),
                              "give each the property 'energy', or the ground the role deadly");
}

void remark_on_unused_properties(const LevelObject& object, LevelContext& level) {
  if (object.role.value_or(Role::ignore) == Role::ignore || object.role == Role::relay) {
    return;
  }
  for (const auto& [key, property] : object.properties) {
    if (property.text.empty() || find_word(key, LevelObject::label_keys) || level.roles.of_property(object, property)) {
      continue;
    }
    level.loader->spend(200);
    if (!may_matter(object, key, property)) {
      level.remarks.add(concat("properties of ", owner_of(object), " are ignored"), in_quotes(property.name));
      continue;
    }
    const std::string_view likely = likely_key_of(object, property);
    const std::string answer =
        likely.empty() ? "ignore"
                       : concat(likely, !property.is_in_cells && looks_like_pixels(object.role.value_or(Role::ignore),
                                                                                   likely, property.text)
                                            ? ":pixels"
                                            : "");
    LevelAmbiguity& asked = level.remarks.ask(
        object.place, concat("a property of ", owner_of(object), " may matter, and is not understood"),
        in_quotes(property.name), level.roles.setting(option_name_of(object, property), answer));
    asked.stage = LevelAmbiguity::Stage::details;
  }
  if (object.shape.kind == Shape::Kind::area &&
      ((!object.patrol.empty() && object.role != Role::guard) || (object.destination && object.role != Role::link))) {
    level.remarks.ask_to_accept("unused-points", "objects stay where they are, though they have points to go to",
                                in_quotes(object.class_name()));
  }
}

}  // namespace sidestep::foreign
