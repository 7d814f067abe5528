#include "io/level/ground.hpp"

#include <algorithm>

#include "base/cells.hpp"
#include "io/import/common.hpp"
#include "io/schema/keywords.hpp"
#include "io/schema/seconds.hpp"

namespace sidestep::foreign {
namespace {

/// Clockwise, so that opposites are two apart; then the same by the compass.
constexpr auto way_words = word_list("right", "down", "left", "up", "east", "south", "west", "north");

std::optional<Directions> to_ways(std::string_view text) {
  unsigned ways = 0;
  for (const std::string_view item : list_items(text)) {
    const auto way = find_word(item, way_words);
    if (!way) {
      return std::nullopt;
    }
    ways |= 1U << *way % 4;
  }
  return ways == 0 ? std::nullopt : std::optional{ways_in(ways)};
}

/// Every direction but the opposite of the one named.
std::optional<Directions> to_one_way(std::string_view text) {
  const auto way = find_word(text, way_words);
  return way ? std::optional{ways_in(~(1U << (*way + 2) % 4))} : std::nullopt;
}

std::optional<Cost> to_step_cost(std::string_view text) {
  try {
    const Cost cost = nearest_cost(text);
    return cost.numerator() >= cost.denominator() ? std::optional{cost} : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<std::int64_t> to_amount(std::string_view text) {
  const auto amount = to_integer(text);
  return amount >= 0 && amount <= limits::energy ? amount : std::nullopt;
}

std::optional<Slide> to_slide(std::string_view text) {
  const auto way = find_word(text, way_words);
  return from_keyword<Slide>(way ? way_words.at(*way % 4) : text);
}

template <typename Value, typename Convert>
void take_if_valid(Properties& properties, std::string_view key, std::optional<Value>& value, Convert convert) {
  if (const auto found = properties.find(key); found != properties.end()) {
    if (const std::optional<Value> converted = convert(found->second.text)) {
      value = converted;
      properties.erase(found);
    }
  }
}

/// True for a folded name such as `collides`, false for one such as `walkable`, and nothing for any other.
std::optional<bool> solid_meaning(std::string_view key) {
  constexpr auto solid_words =
      word_list("collides", "collide", "collision", "collidable", "collider", "solid", "wall", "blocked", "blocking",
                "blocks", "blocker", "obstacle", "impassable", "unwalkable");
  // Grid Engine's properties begin with "ge".
  for (const std::string_view prefix : {"is", "has", "can", "ge"}) {
    key.remove_prefix(key.starts_with(prefix) ? prefix.size() : 0);
  }
  if (find_word(key, solid_words)) {
    return true;
  }
  return find_word(key, word_list("walkable", "passable", "walk")) ? std::optional{false} : std::nullopt;
}

}  // namespace

std::optional<SolidFlag> take_solid_flag(Properties& properties) {
  std::optional<SolidFlag> flag;
  for (auto entry = properties.begin(); entry != properties.end();) {
    const std::optional<bool> means_solid = solid_meaning(entry->first);
    const auto value = means_solid ? to_flag(entry->second.text) : std::nullopt;
    if (value && !(flag && flag->is_solid)) {
      flag = SolidFlag{entry->second.name, value == means_solid};
    }
    entry = value ? properties.erase(entry) : std::next(entry);
  }
  return flag;
}

Terrain take_terrain(Properties& properties) {
  Terrain terrain;
  take_if_valid(properties, "cost", terrain.cost, to_step_cost);
  take_if_valid(properties, "oneway", terrain.enter, to_one_way);
  terrain.leave = terrain.enter;
  take_if_valid(properties, "enter", terrain.enter, to_ways);
  take_if_valid(properties, "leave", terrain.leave, to_ways);
  take_if_valid(properties, "drain", terrain.drain, to_amount);
  take_if_valid(properties, "refill", terrain.refill, to_amount);
  take_if_valid(properties, "slide", terrain.slide, to_slide);
  take_if_valid(properties, "sight", terrain.sight, from_keyword<Visibility>);
  return terrain;
}

void add_settings(Terrain& terrain, const Terrain& more) {
  const auto add = [&](auto... setting) {
    ((terrain.*setting = more.*setting ? more.*setting : terrain.*setting), ...);
  };
  add(&Terrain::cost, &Terrain::enter, &Terrain::leave, &Terrain::drain, &Terrain::refill, &Terrain::slide,
      &Terrain::sight);
}

bool take_clear_sight(Properties& properties) {
  return std::erase_if(properties,
                       [](const auto& it) { return it.first == "sight" && same_word(it.second.text, "clear"); }) > 0;
}

Terrain terrain_in_name(std::string_view name) {
  Properties properties;
  const std::string plain = folded(name);
  for (const std::string_view key : {"oneway", "slide", "sight"}) {
    if (const std::size_t at = plain.find(key); at != std::string::npos) {
      set_property(properties, key, plain.substr(at + key.size()));
    }
  }
  const std::size_t digits = name.find_first_of("0123456789", name.find_last_not_of("0123456789_.") + 1);
  for (const std::string_view key : {"cost", "drain", "refill"}) {
    if (digits != std::string_view::npos && folded(name.substr(0, digits)).ends_with(key)) {
      // An identifier cannot hold a point, so an underscore stands for one.
      std::ranges::replace(set_property(properties, key, name.substr(digits)).text, '_', '.');
    }
  }
  return take_terrain(properties);
}

Directions take_solid_sides(Properties& properties) {
  constexpr auto sides =
      word_list("right", "down", "left", "up", "east", "south", "west", "north", "right", "bottom", "left", "top");
  unsigned solid = 0;
  std::erase_if(properties, [&](const auto& entry) {
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const std::string_view key = entry.first;
      const auto value = key.ends_with(sides.at(i)) ? to_flag(entry.second.text) : std::nullopt;
      if (const auto means_solid = value ? solid_meaning(key.substr(0, key.size() - sides.at(i).size())) : value) {
        solid = value == means_solid ? solid | 1U << i % 4 : solid & ~(1U << i % 4);
        return true;
      }
    }
    return false;
  });
  return ways_in(solid);
}

std::optional<double> degrees_of(std::string_view way) {
  const auto position = find_word(way, way_words);
  return position ? std::optional{90.0 * static_cast<double>(*position % 4)} : std::nullopt;
}

}  // namespace sidestep::foreign
