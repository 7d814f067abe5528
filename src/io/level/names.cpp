#include "io/level/names.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "io/import/common.hpp"
#include "io/level/properties.hpp"

namespace sidestep::foreign {
namespace {

/// A role, and the words that suggest it, with spaces between them.
using RoleWords = std::pair<std::string_view, std::string_view>;

constexpr std::string_view collision_words =
    "collision collider collide collidable obstacle solid blocked blocking blocker impassable unwalkable";
constexpr std::string_view walkable_words = "walkable walk passable navmesh navigation";
constexpr std::string_view denying_words = "no non not un without";

constexpr auto likely_roles = std::to_array<RoleWords>({
    {"start", "player hero"},
    {"goal", "exit finish goal"},
    {"guard",
     "enemy enemies mob monster guard boss zombie skeleton slime ghost goblin orc bat rat spider snake wolf dragon "
     "demon turret sentry soldier patrol foe baddie hostile creature drone cannon"},
    {"deadly",
     "lava magma spike trap hazard acid poison fire flame laser saw pit hole chasm abyss death deadly lethal kill "
     "killzone damage danger hurt thorn bomb"},
    {"link", "teleporter teleport portal stair warp elevator"},
    {"switch", "button lever switch"},
    {"key", "key keycard"},
    {"gate", "door gate"},
    {"wall",
     "wall rock stone boulder tree bush crate barrel block brick pillar column statue fence cliff mountain building "
     "house furniture table water river lake sea ocean npc barrier bound "
     "boundary border platform"},
    {"wall", collision_words},
    {"slow:2", "mud swamp slow"},
    {"ignore",
     "floor ground grass sand road path bridge carpet empty air ladder flower torch light lamp shadow deco decor "
     "decoration detail art background bg foreground fg sky cloud top above over overlay roof paper wallpaper "
     "color colour coin gem pickup sign sound music particle effect text label"},
});

constexpr std::string_view window_words = "window glass pane";
constexpr std::string_view potion_words = "potion heart medkit medikit health heal food battery fuel";

/// These count only where none of those above does, and have no say in whether a name means walls: "Ice walls" does.
constexpr auto weaker_roles = std::to_array<RoleWords>({
    {"slide:ahead", "ice icy slippery"},
    {"slide", "belt conveyor treadmill"},
    {"wall", window_words},
    {"guard", "cctv"},
});

constexpr auto likely_property_roles = std::to_array<RoleWords>({
    {"deadly", "damage deadly lethal hazard hurt kill danger drain"},
    {"slow:2", "cost speed slow friction"},
    {"wall",
     "enter exit leave oneway walk passab passage collid collis solid block obstacle wall swim surfab ledge door"},
    {"slide:ahead", "slide slip"},
    {"ignore", "direction climb ladder conveyor teleport warp move refill"},
});

template <typename Test>
bool any_word_of(std::string_view list, Test test) {
  while (!list.empty()) {
    if (test(take_until(list, ' '))) {
      return true;
    }
  }
  return false;
}

/// Or its plural.
bool is_among(std::string_view word, std::string_view list) {
  return any_word_of(list, [&](std::string_view known) {
    return word.starts_with(known) &&
           (word == known || word.substr(known.size()) == "s" || word.substr(known.size()) == "es");
  });
}

std::string_view role_of_word(std::string_view word) {
  const auto entry =
      std::ranges::find_if(likely_roles, [&](const RoleWords& one) { return is_among(word, one.second); });
  return entry == likely_roles.end() ? "" : entry->first;
}

bool has_word(std::string_view name, std::string_view list) {
  return std::ranges::any_of(words_in(name), [&](const std::string& word) { return is_among(word, list); });
}

/// With the direction that the name gives, if it gives one.
std::string_view belt_role(std::string_view name) {
  for (const auto& [role, ways] : {RoleWords{"slide:right", "right east"},
                                   {"slide:down", "down south"},
                                   {"slide:left", "left west"},
                                   {"slide:up", "up north"}}) {
    if (has_word(name, ways)) {
      return role;
    }
  }
  return "slide";
}

/// Whether the word at `i` is one of `list`, as in "no collision" or "nonblocking", with a denial before it.
bool denies(std::span<const std::string> words, std::size_t i, std::string_view list) {
  const std::string_view word = words[i];
  return any_word_of(denying_words, [&](std::string_view no) {
    return (i > 0 && words[i - 1] == no && is_among(word, list)) ||
           (word.starts_with(no) && is_among(word.substr(no.size()), list));
  });
}

/// A stem counts at the start of a word, so that "center" does not hold "enter".
bool has_stem(std::string_view name, std::string_view stems) {
  std::vector<std::string> words = words_in(name);
  words.push_back(folded(name));
  return any_word_of(stems, [&](std::string_view stem) {
    return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(stem); });
  });
}

}  // namespace

std::vector<std::string> words_in(std::string_view name) {
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  constexpr std::size_t longest_name = 200;
  std::vector<std::string> words;
  char last = ' ';
  for (const char letter : name.substr(0, longest_name)) {
    if (is_small(letter) || is_capital(letter)) {
      if (is_small(last) ? is_capital(letter) : !is_capital(last)) {
        words.emplace_back();
      }
      words.back() += folded({&letter, 1});
    }
    last = letter;
  }
  return words;
}

bool names_collision(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (denies(words, i, walkable_words) ||
        (is_among(words[i], collision_words) && !denies(words, i, collision_words))) {
      return true;
    }
  }
  return false;
}

bool names_walkable(std::string_view name) { return !names_collision(name) && has_word(name, walkable_words); }

WallHint wall_hint(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  const bool is_collision = names_collision(name);
  bool is_named = is_collision;
  bool says_more = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (denies(words, i, collision_words) || denies(words, i, "wall block")) {
      return WallHint::denied;
    }
    is_named = is_named || is_among(words[i], "wall");
    const std::string_view role = role_of_word(words[i]);
    says_more = says_more || !(role.empty() || role == "wall" || (role == "ignore" && is_collision));
  }
  if (is_named) {
    return says_more ? WallHint::partly : WallHint::plainly;
  }
  const std::string plain = folded(name);
  const auto is_inside = [&](std::string_view word) { return plain.find(word) != std::string::npos; };
  return is_inside("wall") || any_word_of(collision_words, is_inside) ? WallHint::partly : WallHint::none;
}

std::string_view likely_role(std::string_view name) {
  if (wall_hint(name) == WallHint::denied) {
    return "ignore";
  }
  std::vector<std::string> words = words_in(name);
  std::ranges::reverse(words);
  for (const std::string& word : words) {
    // An EnemyPath is where an enemy walks, and a LavaFloor is lava.
    if (const std::string_view role = role_of_word(word); !role.empty() && !is_among(word, "path floor ground")) {
      return role;
    }
  }
  for (const auto& [role, list] : weaker_roles) {
    if (has_word(name, list)) {
      return role == "slide" ? belt_role(name) : role;
    }
  }
  // Words may be run together, as in "playerspawn". A short one is too often there by chance.
  const std::string plain = folded(name);
  for (const auto& [role, list] : likely_roles) {
    if (any_word_of(list, [&](auto word) { return word.size() > 4 && plain.find(word) != std::string::npos; })) {
      return role;
    }
  }
  if (has_word(name, "start spawn spawnpoint")) {
    return "start";
  }
  return is_among(plain, "path") || names_walkable(name) ? "ignore" : "";
}

std::string_view likely_cell_role(std::string_view name) {
  const std::string_view role = likely_role(name);
  if (role == "guard" || role == "gate" || role == "slide") {
    return role == "guard" ? "deadly" : "wall";
  }
  return role == "link" || role == "switch" || role == "key" ? "ignore" : role;
}

std::string_view likely_property_role(std::string_view name) {
  for (const auto& [role, stems] : likely_property_roles) {
    if (has_stem(name, stems)) {
      return role;
    }
  }
  const std::string_view role = likely_role(name);
  return role == "deadly" || role == "wall" || role.find(':') != std::string_view::npos ? role : "";
}

std::string refined_role(std::string_view name, std::string_view role, const LevelRules& rules) {
  const bool is_scenery = role == "ignore" || role == "wall";
  if (is_scenery && rules.wanted.contains(folded(name))) {
    return "item";
  }
  if (rules.energy > 0 && role == "deadly" && has_word(name, "spike thorn acid poison")) {
    return "drain:1";
  }
  if (rules.energy > 0 && is_scenery && wall_hint(name) <= WallHint::none &&
      (names_potion(name) || has_word(name, "fountain charger shrine refill"))) {
    return concat("refill:", rules.energy);
  }
  if (rules.has_sight && role == "wall" && has_word(name, window_words)) {
    return "window";
  }
  const bool hides = has_word(name, "bush cover hiding hideout") || folded(name).find("tallgrass") != std::string::npos;
  return rules.has_sight && is_scenery && hides ? "cover" : "";
}

bool names_small_key(std::string_view name) { return has_word(name, "small consumable") || folded(name) == "smallkey"; }
bool names_lever(std::string_view name) { return has_word(name, "lever toggle"); }
bool names_potion(std::string_view name) { return has_word(name, potion_words); }
bool names_energy(std::string_view name) {
  return has_word(name, "health hp life lives heart hitpoint stamina fuel battery air oxygen");
}

bool bears_on_behaviour(std::string_view name) {
  return has_stem(name,
                  "speed velocity range radius sight vision view fov detect aggro chase patrol path route waypoint "
                  "facing dir angle delay interval period timer duration cooldown wait pause lock unlock require need "
                  "open through enter exit collid collis solid passab walkab while unless spend sweep drain refill "
                  "slide lasts clears");
}

}  // namespace sidestep::foreign
