#include "io/tiled/solids.hpp"

#include <algorithm>

namespace sidestep::foreign {
namespace {

bool is_marked_solid(const TileMarks& marks) { return marks.flag ? marks.flag->is_solid : marks.has_shapes; }

/// How a message calls the mark.
std::string mark_of(const TileMarks& marks) {
  return marks.flag ? "the mark " + in_quotes(marks.flag->name) : "a collision shape";
}

std::string option_for(const TileMarks& marks) {
  return "--solid " + (marks.flag ? shell_word(marks.flag->name) : "shapes");
}

/// On a layer of walls, a box that is merely named "stop" or "gate" is one more wall.
bool is_role_a_mere_name(const LevelObject& object) {
  return object.type.empty() && object.role > Role::ignore &&
         folded(object.name) == folded(word_of(object.role.value_or(Role::wall)));
}

/// `is_taken` if its layer makes it a wall. A plain shape that says that it is not solid gets the role `ignore`.
Solidity solidity_of(TiledObject& one, const TiledLayer& layer, bool is_taken, SolidRule& rule) {
  LevelObject& object = one.object;
  std::optional<SolidFlag> flag;
  Solidity solidity = Solidity::floor;
  if (one.tileset != nullptr) {
    rule.meet(object.properties, !one.shapes.empty());
    const TileMarks marks =
        object.place.blame(object.title(), [&] { return rule.take_marks(object.properties, !one.shapes.empty()); });
    flag = marks.flag;
    solidity = rule.judge(marks, layer, is_taken);
  } else {
    flag = take_solid_flag(object.properties);
    solidity = (flag ? flag->is_solid : is_taken) ? Solidity::whole : Solidity::floor;
  }
  if (flag && !flag->is_solid && (object.class_name().empty() || wall_hint(object.class_name()) != WallHint::none) &&
      likely_cell_role(layer.name.name) != "deadly") {
    object.role = Role::ignore;
  }
  return solidity;
}

}  // namespace

SolidRule::SolidRule(const TilesetList& tilesets, std::span<TiledLayer> layers, LevelContext& level)
    : level_(&level), property_(level.loader->options().solid.value_or("")) {
  const LoadOptions& options = level.loader->options();
  if (options.solid) {
    kind_ = same_word(property_, "shapes") ? Kind::shapes : Kind::property;
  }
  bool has_marks = false;
  std::set<const Tileset*> seen;
  for (const auto& [first, tileset] : tilesets) {
    if (!seen.insert(tileset).second) {
      continue;
    }
    if (!tileset->missing_file.empty()) {
      level.remarks.add("tilesets are missing", in_quotes(tileset->missing_file));
      do_tiles_speak_ = true;
    }
    for (const auto& [id, tile] : tileset->tiles) {
      Properties properties = tile.properties;
      meet(properties, !tile.shapes.empty());
      do_tiles_speak_ = do_tiles_speak_ || !properties.empty() || !tile.shapes.empty() || !tile.type.empty();
      has_marks = has_marks || !tile.shapes.empty() || take_solid_flag(properties);
    }
  }
  if (options.shared && !is_met_) {
    kind_ = Kind::all;
  }
  const TileEvidence own = has_marks ? TileEvidence::marks : TileEvidence::none;
  has_chosen_layers_ = choose_wall_layers(layers, kind_ == Kind::all ? own : TileEvidence::option, level);
  if (has_chosen_layers_ && kind_ == Kind::all) {
    kind_ = Kind::layers;
  }
  has_walls_ = kind_ != Kind::all || std::ranges::any_of(layers, [](const TiledLayer& layer) {
                 return layer.is_walls || layer.is_walkable || layer.is_guessed;
               });
}

TileMarks SolidRule::take_marks(Properties& properties, bool has_shapes) const {
  TileMarks marks{.has_shapes = has_shapes};
  if (kind_ == Kind::property) {
    marks.chosen = take_flag(properties, property_);
  }
  marks.flag = take_solid_flag(properties);
  return marks;
}

void SolidRule::meet(const Properties& properties, bool has_shapes) {
  is_met_ = is_met_ || (kind_ == Kind::shapes ? has_shapes : properties.contains(folded(property_)));
  for (const auto& [key, property] : properties) {
    if (kind_ == Kind::property && !is_met_ && to_flag(property.text)) {
      flags_met_.insert(in_quotes(property.name));
    }
  }
}

Solidity SolidRule::in_wall_layer(const TileMarks& marks, const TiledLayer& layer) {
  if (marks.flag ? !marks.flag->is_solid : marks.has_directions) {
    level_->remarks.add(concat("tiles are floor because of ", marks.flag ? mark_of(marks) : "their directions",
                               ", though in a layer of walls"),
                        in_quotes(layer.name.path));
    return Solidity::floor;
  }
  if (is_marked_solid(marks)) {
    marked_layers_.emplace(&layer, marks);
  } else {
    unmarked_layers_.insert(&layer);
  }
  return Solidity::whole;
}

Solidity SolidRule::judge(const TileMarks& marks, const TiledLayer& layer, bool is_wall_layer) {
  if (is_wall_layer && (kind_ == Kind::all || kind_ == Kind::layers || layer.role)) {
    return in_wall_layer(marks, layer);
  }
  if (has_chosen_layers_ && !is_wall_layer) {
    if (kind_ == Kind::layers && is_marked_solid(marks) &&
        !same_word(level_->loader->options().walls.value_or(""), "none")) {
      level_->remarks.add(concat("--walls leaves out layers that hold tiles with ", mark_of(marks)),
                          in_quotes(layer.name.path), option_for(marks) + " takes them");
    }
    return Solidity::floor;
  }
  if (kind_ == Kind::shapes) {
    return marks.has_shapes ? Solidity::shapes : Solidity::floor;
  }
  if (kind_ == Kind::property) {
    return marks.chosen.value_or(false) ? Solidity::whole : Solidity::floor;
  }
  if (!is_marked_solid(marks)) {
    return Solidity::floor;
  }
  has_walls_ = true;
  if (layer.hint == WallHint::denied) {
    level_->remarks.ask_to_accept(
        "marked-tiles", concat("tiles with ", mark_of(marks), " are walls, though their layer says otherwise"),
        in_quotes(layer.name.path), "--role layer:NAME=ignore leaves a layer out");
  }
  return marks.flag ? Solidity::whole : Solidity::shapes;
}

bool SolidRule::finish() {
  const Source& source = *level_->source;
  if (kind_ == Kind::shapes && !is_met_) {
    source.fail("--solid shapes is given, but no tile has a collision shape");
  }
  if (kind_ == Kind::property && !is_met_) {
    source.fail(concat("--solid names ", in_quotes(property_), ", but no tile has that property",
                       flags_met_.empty() ? "" : "; those that are true or false are ",
                       listed(std::vector(flags_met_.begin(), flags_met_.end()))));
  }
  for (const auto& [layer, marks] : marked_layers_) {
    if (unmarked_layers_.contains(layer) && !layer->is_confirmed && layer->has_tiles()) {
      level_->remarks
          .ask(layer->element->place(),
               concat("a layer of walls mixes tiles with ", mark_of(marks), " and tiles without"),
               in_quotes(layer->name.path), level_->roles.setting("layer:" + layer->name.name, "wall"))
          .advice = option_for(marks) + " takes only the first kind";
    }
  }
  return has_walls_;
}

std::vector<LevelObject> with_walls(std::vector<TiledObject> objects, const TiledLayer& layer, SolidRule& rule) {
  // A layer of all kinds of things, among which the walls have their own class.
  const bool is_mixed = layer.hint <= WallHint::none && std::ranges::any_of(objects, [](const TiledObject& one) {
                          return one.object.role == Role::wall;
                        });
  std::vector<LevelObject> all;
  for (TiledObject& one : objects) {
    LevelObject& object = one.object;
    if (layer.is_walls && is_role_a_mere_name(object)) {
      object.role = Role::wall;
    }
    const bool has_other_class = !object.type.empty() && wall_hint(object.type) <= WallHint::none;
    const bool is_taken = layer.is_walls && !(is_mixed && has_other_class);
    const Solidity solidity = object.role ? Solidity::floor : solidity_of(one, layer, is_taken, rule);
    if (solidity == Solidity::shapes) {
      object.shape = one.shapes.front();
      for (auto shape = std::next(one.shapes.begin()); shape != one.shapes.end(); ++shape) {
        all.push_back({.place = object.place, .type = object.type, .shape = *shape, .role = Role::wall});
      }
    }
    if (solidity != Solidity::floor) {
      object.role = Role::wall;
      // On a layer of walls, a name such as "roof" only labels a wall.
      object.is_presumed_wall =
          !is_taken || has_other_class || likely_role(object.name) == "guard" || likely_role(object.name) == "start";
    }
    all.push_back(std::move(object));
  }
  return all;
}

void ask_if_missing(const Tileset& tileset, LevelContext& level) {
  const std::string all = tileset.name + ":*";
  if (tileset.missing_file.empty() || level.roles.of_cells(all) || level.loader->accepts("missing-tilesets")) {
    return;
  }
  const std::string_view role = wall_hint(tileset.name) == WallHint::none ? likely_cell_role(tileset.name) : "";
  LevelAmbiguity& asked = level.remarks.ask(
      Place(*level.source), "a tileset is missing, so its tiles have no size, class, property or shape",
      in_quotes(tileset.missing_file),
      role == "wall" || role == "deadly" ? level.roles.setting(all, role)
                                         : Ambiguity::Setting{"--accept", "missing-tilesets"});
  asked.advice = "it is best to put the file there";
  asked.stage = LevelAmbiguity::Stage::files;
}

}  // namespace sidestep::foreign
