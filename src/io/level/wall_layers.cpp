#include "io/level/wall_layers.hpp"

#include <set>

namespace sidestep::foreign {
namespace {

std::string layer_list(std::span<const LayerName> layers) {
  const auto paths = mapped(layers, [](const LayerName& layer) { return in_quotes(layer.path); });
  return layers.empty() ? "the level has no layer that could hold walls" : "the layers are " + listed(paths);
}

/// By exact spelling if any matches so, else in any letter case.
std::vector<std::size_t> layers_called(std::string_view wanted, std::span<const LayerName> layers,
                                       bool exactly = true) {
  const auto same = [&](std::string_view name) { return exactly ? name == wanted : same_word(trimmed(name), wanted); };
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const std::string_view path = layers[i].path;
    const bool in_group =
        path.size() > wanted.size() && path[wanted.size()] == '/' && same(path.substr(0, wanted.size()));
    if (same(layers[i].name) || same(path) || in_group) {
      found.push_back(i);
    }
  }
  return found.empty() && exactly ? layers_called(wanted, layers, false) : found;
}

}  // namespace

std::optional<std::vector<std::size_t>> named_walls(std::span<const LayerName> layers, LevelContext& level) {
  const LoadOptions& options = level.loader->options();
  if (!options.walls) {
    return std::nullopt;
  }
  std::string_view names = *options.walls;
  if (std::vector<std::size_t> found = layers_called(names, layers);
      !found.empty() || same_word(trimmed(names), "none")) {
    return found;
  }
  std::set<std::size_t> chosen;
  do {
    const std::string_view name = trimmed(take_until(names, ','));
    const std::vector<std::size_t> found = layers_called(name, layers);
    if (found.empty() && !options.shared) {
      level.source->fail(concat("--walls names ", in_quotes(name), ", but ", layer_list(layers)));
    }
    chosen.insert(found.begin(), found.end());
    level.loader->spend(layers.size());
  } while (!names.empty());
  return chosen.empty() ? std::nullopt : std::optional{std::vector(chosen.begin(), chosen.end())};
}

void ask_about_walls(std::span<const LayerName> layers, Ambiguity::Setting suggestion, LevelContext& level) {
  LevelAmbiguity& asked = level.remarks.ask(Place(*level.source), "no layer has a name like 'Walls' or 'Collision'",
                                            layer_list(layers), std::move(suggestion));
  asked.advice = "choose with --walls LAYER or --walls none, or pick tiles with --role TILESET:ID=wall";
  asked.stage = LevelAmbiguity::Stage::walls;
  asked.is_guessed = true;
}

}  // namespace sidestep::foreign
