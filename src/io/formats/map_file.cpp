#include "io/formats/map_file.hpp"

#include <algorithm>

#include "io/schema/keys.hpp"
#include "io/schema/node_values.hpp"

namespace sidestep::formats {
namespace {

std::string layers_from(const Node& node) {
  std::string layers;
  for (const Node& layer : one_or_more(node)) {
    append(layers, layers.empty() ? "" : ",", layer.text());
  }
  return layers;
}

std::vector<std::string> readings_from(const Node& node) {
  return mapped(one_or_more(node), [](const Node& reading) { return std::string{reading.text()}; });
}

/// Gives `given` the values, roles and readings that it lacks.
void add_missing_options(LoadOptions& given, const LoadOptions& more) {
  const auto fill = [](auto& own, const auto& other) {
    if constexpr (requires { own.has_value(); }) {
      own = own ? own : other;
    }
  };
  std::apply([&](auto... key) { (fill(given.*key.member, key.get(more)), ...); }, keys<LoadOptions>);
  const auto spelt_alike = [&](const auto& entry) {
    return std::ranges::any_of(given.roles, [&](const auto& own) { return same_word(own.first, entry.first); });
  };
  std::map<std::string, std::string> roles = more.roles;
  std::erase_if(roles, spelt_alike);
  given.roles.merge(roles);
  given.accept.insert(given.accept.end(), more.accept.begin(), more.accept.end());
}

/// {Enemy: guard}, or as on the command line: Enemy=guard, alone or in a list.
std::map<std::string, std::string> roles_from(const Node& node) {
  std::map<std::string, std::string> roles;
  if (node.is_map()) {
    for (const auto& [key, value] : node.members()) {
      roles.emplace(key.text(), value.text());
    }
    return roles;
  }
  for (const Node& item : one_or_more(node)) {
    const std::size_t sign = item.text().rfind('=');
    if (sign == std::string_view::npos) {
      item.fail_expecting("CLASS=ROLE");
    }
    if (!roles.emplace(trimmed(item.text().substr(0, sign)), trimmed(item.text().substr(sign + 1))).second) {
      item.fail("this class already has a role");
    }
  }
  return roles;
}

/// Reads a key that has two spellings.
template <typename Member, typename Read>
void read_either_key(const Node& map, std::string_view key, std::string_view other, Member& member, Read read) {
  if (map.has(key) && map.has(other)) {
    map.at(other).fail(concat("this repeats ", in_quotes(key)));
  }
  read_key(map, map.has(key) ? key : other, member, read);
}

}  // namespace

LoadOptions read_load_options(const Node& map, Words other_keys) {
  std::vector<std::string_view> known(other_keys.begin(), other_keys.end());
  known.insert(known.end(), key_names<LoadOptions>.begin(), key_names<LoadOptions>.end());
  known.insert(known.end(), {"role", "robot-radius", "cell-size", "speed-mask"});
  map.expect_keys(known);
  const auto path_from = [](const Node& node) { return node.source().beside(node.text()); };
  LoadOptions options;
  read_key(map, "scen", options.scen, path_from);
  read_key(map, "paths", options.paths, path_from);
  read_key(map, "agents", options.agents,
           [](const Node& node) { return static_cast<std::size_t>(node.integer(0, limits::agents)); });
  read_key(map, "walls", options.walls, layers_from);
  read_key(map, "solid", options.solid, &Node::text);
  read_key(map, "level", options.level, &Node::text);
  read_key(map, "unknown", options.unknown, keyword_from<Unknown>);
  read_either_key(map, "role", "roles", options.roles, roles_from);
  read_either_key(map, "robot_radius", "robot-radius", options.robot_radius, &Node::number);
  read_either_key(map, "cell_size", "cell-size", options.cell_size, &Node::number);
  read_key(map, "resolution", options.resolution, &Node::number);
  read_key(map, "keepout", options.keepout, path_from);
  read_either_key(map, "speed_mask", "speed-mask", options.speed_mask, path_from);
  read_key(map, "guess", options.guess, &Node::boolean);
  read_key(map, "for_closest", options.for_closest, &Node::boolean);
  read_key(map, "for_travel", options.for_travel, &Node::boolean);
  read_key(map, "accept", options.accept, readings_from);
  read_key(map, "options", options.options, path_from);
  return options;
}

LoadOptions map_file_options(const Node& map, LoadOptions given) {
  // `floors` is never here, but may be what a misspelt key means.
  const LoadOptions keys = read_load_options(map, word_list("file", "floors"));
  add_missing_options(given, keys);
  given.paths = keys.paths;
  given.guess = given.guess || keys.guess;
  given.for_closest = given.for_closest || keys.for_closest;
  given.for_travel = given.for_travel || keys.for_travel;
  return given;
}

LoadOptions with_options_file(Loader& loader) {
  LoadOptions given = loader.options();
  if (given.options) {
    const Source source = loader.read_text(*given.options);
    const Document document(source, loader);
    const Node root = document.root();
    if (root.is_scalar()) {
      root.fail_expecting("options as keys with values, such as 'role: [Enemy=guard, Torch=ignore]'");
    }
    root.expect_keys({"role", "roles", "walls", "solid", "level", "accept"});
    add_missing_options(given, read_load_options(root));
    given.shared = true;
  }
  return given;
}

}  // namespace sidestep::formats
