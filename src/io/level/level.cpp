// What Tiled and LDtk levels share: objects whose roles make them agents, hazards and parts of the map.
#include <algorithm>

#include "core/model/validate.hpp"
#include "io/level/fences.hpp"
#include "io/level/ground.hpp"
#include "io/level/passes.hpp"
#include "io/level/steps.hpp"
#include "io/level/wall_layers.hpp"
#include "io/schema/names.hpp"

namespace sidestep::foreign {
namespace {

bool looks_past_fences(const Hazard& hazard) {
  const auto* const mover = std::get_if<Mover>(&hazard);
  return std::holds_alternative<Spread>(hazard) || (mover != nullptr && mover->sight);
}

/// Designers keep spare copies of their game's hazards beside the map, where those do nothing.
bool is_spare(const LevelObject& object, const Grid& grid) {
  const auto [low, high] = extent_of(object.shape);
  const bool is_outside = high.x < 0 || high.y < 0 || low.x > grid.width() || low.y > grid.height();
  return is_outside && (object.role == Role::guard || object.role == Role::deadly) && object.patrol.empty() &&
         folded(object.class_name()) != "guard" && std::ranges::none_of(object.properties, [](const auto& entry) {
           return bears_on_behaviour(entry.second.name);
         });
}

class LevelBuilder {
 public:
  LevelBuilder(Scenario map, std::vector<LevelObject> objects, LevelContext& level)
      : scenario_(std::move(map)), objects_(std::move(objects)), level_(&level) {}

  Scenario build() && {
    for_each_of({Role::wall}, [&](std::size_t i) { add_wall(objects_[i]); });
    for_each_of({Role::slow, Role::one_way}, [&](std::size_t i) { add_terrain(objects_[i]); });
    const bool has_fences = fences_.add_to(scenario_.terrain);
    const auto cells = [this](const LevelObject& object) { return cells_on_map(object); };
    take_agents(objects_, cells, ties_, scenario_, *remarks_, *loader_);
    openers_ = ties_.take_openers();
    for_each_of({Role::guard, Role::fire, Role::door, Role::deadly, Role::gate},
                [&](std::size_t i) { add_obstacle(i); });
    scenario_.links = take_links(objects_, scenario_.grid, ties_, *remarks_);
    Place(*level_->source).blame("", [&] { name_and_validate_world(scenario_); });

    for (const Hazard& hazard : scenario_.hazards) {
      if (has_fences && looks_past_fences(hazard)) {
        remarks_->ask_to_accept("fences", "fences stop steps, but not the spread or sight of",
                                in_quotes(name_of(hazard)), "a wall that fills its cells stops both");
      }
    }
    for (const std::string& type : ties_.classes_referring_to(never_opened_)) {
      remarks_->add("objects refer to a door or gate that has no key or switch", in_quotes(type),
                    "with --role CLASS=switch, resting on one opens it");
    }
    for (const LevelObject& object : objects_) {
      remark_on_unused_properties(object, *level_);
    }
    return std::move(scenario_);
  }

 private:
  template <typename Visit>
  void for_each_of(std::initializer_list<Role> roles, Visit visit) {
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      if (std::ranges::find(roles, objects_[i].role) != roles.end()) {
        loader_->spend(100);
        visit(i);
      }
    }
  }

  Cells cells_on_map(const LevelObject& object) {
    Cells cells = object.place.blame(object.title(), [&] {
      return !object.cells.empty() ? object.cells : cells_of(object.shape, scenario_.grid, steps_);
    });
    if (cells.empty()) {
      object.place.fail(concat(object.title(), ": it is off the map"));
    }
    loader_->charge(2 * cells.rects().size_bytes());
    loader_->spend(cells.rects().size());
    return cells;
  }

  /// A wall off the map, as is often drawn round it, changes nothing.
  void add_wall(const LevelObject& object) {
    object.place.blame(object.title(), [&] {
      const Cells cells = fences_.add(object.shape);
      for (const Rect rect : cells.rects()) {
        wall_cells_.take(cell_count(rect));
        set_walls(scenario_.grid, rect, *loader_);
      }
    });
  }

  void add_terrain(LevelObject& object) {
    if (object.role == Role::one_way && object.properties.contains("direction")) {
      auto direction = object.properties.extract("direction");
      object.properties.insert_or_assign("oneway", std::move(direction.mapped()));
    }
    Terrain terrain = take_terrain(object.properties);
    const auto ask = [&](const std::string& finding, std::string_view role) {
      const std::string name = object.name_in_roles();
      remarks_->ask(object.place, finding, object.title(), level_->roles.setting(name, role));
    };
    if (object.role == Role::slow && !terrain.cost) {
      object.properties.erase("cost");
      ask("slow ground needs a 'cost' of at least 1", "slow:2");
    } else if (object.role == Role::one_way && !has_directions(terrain)) {
      ask("one-way ground needs a 'direction', which is right, down, left or up", "wall");
    }
    if (object.is_turned && has_directions(terrain)) {
      remarks_->ask_to_accept("turned-objects", "directions are the map's, and do not turn or flip with",
                              object.title());
    }
    if (has_settings(terrain)) {
      terrain.cells = cells_on_map(object);
      scenario_.terrain.push_back(std::move(terrain));
    }
  }

  /// A button on a wall is worked from the floor beside it.
  Cells within_reach(const LevelObject& opener) {
    Cells cells = cells_on_map(opener);
    const Grid& grid = scenario_.grid;
    Cells beside;
    for (const Rect rect : cells.rects()) {
      for (const auto [x, y] : CellsIn{rect}) {
        opener.place.blame(opener.title(), [&] { steps_.take(1); });
        if (grid.is_floor({x, y})) {
          return cells;
        }
        for (const Cell next : {Cell{x, y - 1}, Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y + 1}}) {
          if (grid.is_floor(next)) {
            beside.add(next);
          }
        }
      }
    }
    if (beside.rects().size() == 1) {
      remarks_->add("keys and switches in a wall are worked from the floor beside it", in_quotes(opener.class_name()));
    } else {
      remarks_->ask_to_accept("switches-in-walls",
                              beside.empty()
                                  ? "keys and switches deep in walls cannot be reached"
                                  : "keys and switches in a wall are worked from the floor on any side of it",
                              in_quotes(opener.class_name()));
    }
    return beside.empty() ? cells : beside;
  }

  /// The cells of the keys and switches that are tied to it.
  Cells key_of(std::size_t index) {
    Cells key;
    for (const std::size_t opener : openers_[index]) {
      const Cells cells = within_reach(objects_[opener]);
      ties_.count(cells.rects().size(), index);
      key.add(cells);
    }
    return key;
  }

  void add_obstacle(std::size_t index) {
    LevelObject& object = objects_[index];
    const std::string_view word = role_words.at(static_cast<std::size_t>(object.role.value_or(Role::ignore)));
    std::string name = names_.claim(object.name.empty() ? std::string(word) : object.name);
    const auto filled = [&](auto record) {
      object.place.blame(object.title(), [&] { take_properties(object.properties, record); });
      return record;
    };
    const auto add = [&](Hazard hazard) { add_checked(std::move(hazard), object); };
    if (object.role == Role::guard) {
      add_guard(index, std::move(name));
    } else if (object.role == Role::deadly) {
      Timed ground = filled(Timed{.name = std::move(name), .cells = cells_on_map(object), .until = key_of(index)});
      ground.during.resize(std::max<std::size_t>(ground.during.size(), 1));
      add(std::move(ground));
    } else if (object.role == Role::fire) {
      add(filled(Spread{.name = std::move(name), .sources = cells_on_map(object), .until = key_of(index)}));
    } else if (object.role == Role::door) {
      Timed door = filled(Timed{.name = std::move(name), .cells = cells_on_map(object), .until = key_of(index)});
      if (settle_door(index, door)) {
        add(std::move(door));
      }
    } else {
      Gate gate =
          filled(Gate{.name = std::move(name), .cells = cells_on_map(object), .key = key_of(index), .shut = {}});
      if (settle_gate(index, gate)) {
        object.place.blame("", [&] { validate(gate, scenario_.grid); });
        scenario_.gates.push_back(std::move(gate));
      }
    }
  }

  void add_checked(Hazard hazard, const LevelObject& object) {
    object.place.blame("", [&] { validate(hazard, scenario_.grid); });
    for (const std::string& warning : warnings_about(hazard, scenario_.grid)) {
      remarks_->add_at(object.place, warning);
    }
    loader_->charge(2 * sizeof(Hazard));
    scenario_.hazards.push_back(std::move(hazard));
  }

  void add_guard(std::size_t index, std::string name) {
    LevelObject& object = objects_[index];
    Mover guard = object.place.blame(object.title(), [&] { return guard_of(object, scenario_.grid, *loader_); });
    guard.name = std::move(name);
    guard.until = key_of(index);
    std::vector<Hazard> body;
    constexpr double two_cells = 1.99;
    if (const auto [low, high] = extent_of(object.shape);
        object.shape.kind == Shape::Kind::area && std::max(high.x - low.x, high.y - low.y) > two_cells) {
      const Cells cells = cells_on_map(object);
      body = object.place.blame(object.title(), [&] { return rest_of_body(guard, cells, scenario_.grid, steps_); });
    }
    add_checked(guard, object);
    for (Hazard& part : body) {
      loader_->charge(2 * sizeof(Hazard) + sizeof(Waypoint) * guard.route.size());
      name_in(part) = names_.claim(guard.name + "_body");
      scenario_.hazards.push_back(std::move(part));
    }
  }

  /// In a game, a door that the level does not call locked may well open.
  void remark_on_shut(const std::string& finding, const std::string& name, bool is_said_locked) {
    if (is_said_locked) {
      remarks_->add(finding, in_quotes(name));
    } else {
      remarks_->ask_to_accept("shut-doors", finding, in_quotes(name), "--role CLASS=ignore leaves them open");
    }
  }

  static std::optional<bool> take_locked(LevelObject& object) {
    return object.place.blame(object.title(), [&] { return take_flag(object.properties, "locked"); });
  }

  /// Each gives ticks to one that has none, and is false for one that never stops anyone.
  bool settle_door(std::size_t index, Timed& door) {
    if (!door.during.empty()) {
      return true;
    }
    const std::optional<bool> locked = take_locked(objects_[index]);
    if (!locked.value_or(true)) {
      remarks_->add("doors that are not locked are left open", in_quotes(door.name));
      return false;
    }
    const LevelObject& object = objects_[index];
    const Property* const lock = lock_of(object);
    if (door.until.empty() && lock != nullptr && lock->text.empty() && !locked && !loader_->accepts("shut-doors")) {
      remarks_
          ->ask(object.place, "doors with an empty lock are closed for ever, but as gates they would be open",
                in_quotes(door.name), level_->roles.setting(object.class_name(), "gate"))
          .stage = LevelAmbiguity::Stage::details;
    } else if (door.until.empty()) {
      remark_on_shut("doors without the property 'during', a key or a switch are closed for ever", door.name,
                     locked.has_value());
      never_opened_.insert(index);
    }
    door.during = {{0, forever}};
    return true;
  }

  bool settle_gate(std::size_t index, Gate& gate) {
    if (!gate.shut.empty()) {
      return true;
    }
    const Property* const lock = lock_of(objects_[index]);
    const bool has_empty_lock = gate.key.empty() && lock != nullptr && lock->text.empty();
    const std::optional<bool> locked = take_locked(objects_[index]);
    const bool is_locked = locked.value_or(!has_empty_lock);
    if (gate.key.empty() && (is_locked || has_empty_lock)) {
      never_opened_.insert(index);
    }
    if (!is_locked) {
      remarks_->add("gates that are not locked are left open", in_quotes(gate.name));
    } else if (gate.key.empty()) {
      remark_on_shut("gates without the property 'shut', a key or a switch are shut for ever", gate.name,
                     locked.has_value());
    }
    gate.shut = {{0, forever}};
    return is_locked;
  }

  Scenario scenario_;
  std::vector<LevelObject> objects_;
  LevelContext* level_;
  Loader* loader_ = level_->loader;
  Remarks* remarks_ = &level_->remarks;
  Ties ties_{objects_, *remarks_, *loader_};
  Allowance steps_{bounds::outline_steps, "cells in the outlines of objects"};
  Allowance wall_cells_{bounds::tiles, "cells in wall objects"};
  Fences fences_{scenario_.grid, steps_, *loader_};
  /// Of gates and hazards.
  Names names_;
  std::map<std::size_t, Ties::Objects> openers_;
  /// The doors and gates that no key, switch or timetable works.
  Ties::Objects never_opened_;
};

}  // namespace

Scenario build_level(Scenario map, std::vector<LevelObject> objects, double cell_pixels, LevelContext& level) {
  adopt_patrols(objects, level);
  for (LevelObject& object : objects) {
    level.roles.assign_rest(object);
    if (is_spare(object, map.grid)) {
      level.remarks.add("objects off the map are ignored", in_quotes(object.class_name()));
      object.role = Role::ignore;
    }
    settle_properties(object, cell_pixels, level);
  }
  ask_about_roles(objects, level);
  if (!level.loader->options().shared) {
    level.roles.remark_on_unused(level.remarks);
  }
  return LevelBuilder(std::move(map), std::move(objects), level).build();
}

}  // namespace sidestep::foreign
