// LDtk's projects and separate level files.
#include <algorithm>
#include <deque>

#include "io/import/readers.hpp"
#include "io/ldtk/layers.hpp"
#include "io/level/passes.hpp"
#include "io/schema/node_values.hpp"

namespace sidestep::foreign {
namespace {

bool is_called(const LdtkLevel& level, std::string_view wanted, bool exactly) {
  const auto same = [&](std::string_view a, std::string_view b) { return exactly ? a == b : same_word(a, b); };
  std::string_view rest = wanted;
  return same(level.name(), wanted) || (same(level.world_name, take_until(rest, '/')) && same(level.name(), rest));
}

std::vector<LdtkLevel> levels_of(Node root, Loader& loader) {
  if (root.has("layerInstances")) {
    return {{root, root}};
  }
  std::vector<LdtkLevel> levels;
  for (const Node level : items_of(root, "levels", loader)) {
    levels.push_back({level, root});
  }
  for (const Node world : items_of(root, "worlds", loader)) {
    const std::string_view name = world.at("identifier").text();
    for (const Node level : items_of(world, "levels", loader)) {
      levels.push_back({level, world, name});
    }
  }
  return levels;
}

std::string level_list(const std::vector<LdtkLevel>& levels) {
  constexpr std::size_t shown = 100;
  return listed(mapped(levels, [&](const LdtkLevel& level) {
    return in_quotes(concat(level.world_name.substr(0, shown), level.world_name.empty() ? "" : "/", level.name()));
  }));
}

std::vector<LdtkLevel> choose_levels(Node root, LevelContext& context) {
  Loader& loader = *context.loader;
  std::vector<LdtkLevel> levels = levels_of(root, loader);
  const Place file(root.source());
  if (levels.empty()) {
    file.fail("this LDtk project has no levels");
  }
  const std::optional<std::string>& wanted = loader.options().level;
  if (!wanted) {
    if (levels.size() > 1) {
      LevelAmbiguity& asked =
          context.remarks.ask(file, "the project has several levels", level_list(levels), {"--level", "all"});
      asked.advice = "--level NAME reads one, and --level all joins them";
      asked.stage = LevelAmbiguity::Stage::files;
    }
    return {levels.front()};
  }
  for (const bool exactly : {true, false}) {
    std::vector<LdtkLevel> found;
    std::copy_if(levels.begin(), levels.end(), std::back_inserter(found),
                 [&](const LdtkLevel& level) { return is_called(level, *wanted, exactly); });
    if (found.size() > 1) {
      file.fail(concat("--level names ", in_quotes(*wanted), ", which could be ", level_list(found)));
    }
    if (!found.empty()) {
      return found;
    }
  }
  const auto is_left_out = [&](const LdtkLevel& level) {
    return !same_word(*wanted, "all") && !same_word(*wanted, concat(level.world_name, "/all"));
  };
  if (!std::ranges::all_of(levels, is_left_out)) {
    std::erase_if(levels, is_left_out);
    return levels;
  }
  file.fail(concat("--level names ", in_quotes(*wanted), ", but the levels are ", level_list(levels)));
}

/// A level's own file, which its layers and objects point into.
struct LevelFile {
  LevelFile(Node name, Loader& loader) : source(read_named_text(name, loader)), document(source, loader) {
    if (!document.root().has("layerInstances")) {
      source.fail("this is not an LDtk level");
    }
  }

  Source source;
  Document document;
};

Scenario read_ldtk_levels(Node root, LevelContext& context) {
  Loader& loader = *context.loader;
  std::vector<LdtkLevel> levels = choose_levels(root, context);
  std::deque<LevelFile> files;
  for (LdtkLevel& level : levels) {
    const Node content = level.node.find("layerInstances")
                             ? level.node
                             : files.emplace_back(level.node.at("externalRelPath"), loader).document.root();
    level.layers = items_of(content, "layerInstances", loader);
  }
  LdtkMap read = read_int_grids(levels, root, context);
  read_tagged_tiles(levels, root, read, context);
  const FieldDisplays displays = field_displays(root, loader);
  std::vector<LevelObject> objects;
  for (const LdtkLevel& level : levels) {
    add_entities(level, displays, objects, loader);
  }
  for (LevelObject& object : objects) {
    context.roles.assign(object);
    read.has_walls = read.has_walls || object.role == Role::wall || names_collision(object.class_name());
  }
  if (!read.has_walls) {
    ask_about_walls({}, {"--walls", "none"}, context);
  }
  std::ranges::move(read.objects, std::back_inserter(objects));
  return build_level(std::move(read.map), std::move(objects), levels.front().grid.cell_pixels, context);
}

}  // namespace

std::vector<Node> definitions_of(Node project, std::string_view key, Loader& loader) {
  const auto definitions = project.find("defs");
  return definitions ? items_of(*definitions, key, loader) : std::vector<Node>{};
}

bool is_ldtk(Node root) {
  return root.has("layerInstances") || (root.has("defs") && (root.has("levels") || root.has("worlds")));
}

Scenario read_ldtk(Node root, Loader& loader) {
  refuse_unused_options(root.source(), loader.options(), "an LDtk project", {"walls", "role", "level"});
  return read_level(root.source(), loader, [&](LevelContext& context) { return read_ldtk_levels(root, context); });
}

}  // namespace sidestep::foreign
