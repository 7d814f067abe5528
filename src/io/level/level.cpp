// What Tiled and LDtk levels share: objects whose roles make them agents, hazards and parts of the map.
#include <algorithm>

#include "core/model/validate.hpp"
#include "io/level/fences.hpp"
#include "io/level/ground.hpp"
#include "io/level/locks.hpp"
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
    using enum Role;
    for_each_of({wall, window}, [&](std::size_t i) { add_wall(objects_[i]); });
    for_each_of({slow, one_way, drain, refill, slide, cover}, [&](std::size_t i) { add_terrain(objects_[i]); });
    const bool has_fences = fences_.add_to(scenario_.terrain);
    const auto cells = [this](const LevelObject& object) { return cells_on_map(object); };
    take_agents(objects_, cells, ties_, scenario_, *level_);
    locks_ = take_locks(objects_, cells, ties_, scenario_, *level_);
    for_each_of({guard, fire, door, deadly, gate}, [&](std::size_t i) { add_obstacle(i); });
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
  void add_wall(LevelObject& object) {
    object.place.blame(object.title(), [&] {
      Cells cells = fences_.add(object.shape);
      for (const Rect rect : cells.rects()) {
        wall_cells_.take(cell_count(rect));
        set_walls(scenario_.grid, rect, *loader_);
      }
      if (take_clear_sight(object.properties) && !cells.empty()) {
        scenario_.terrain.push_back({.cells = std::move(cells), .sight = Visibility::clear});
      }
    });
  }

  void add_terrain(LevelObject& object) {
    const Role role = object.role.value_or(Role::ignore);
    if (role == Role::one_way || role == Role::slide) {
      rename_property(object.properties, "direction", folded(setting_of(role)));
    }
    Terrain terrain = take_terrain(object.properties);
    const auto require = [&](bool is_met, const std::string& finding, std::string_view suggestion) {
      if (!is_met) {
        object.properties.erase(folded(setting_of(role)));
        remarks_->ask(object.place, finding, object.title(), level_->roles.setting(object.name_in_roles(), suggestion));
      }
    };
    require(role != Role::slow || terrain.cost, "slow ground needs a 'cost' of at least 1", "slow:2");
    require(role != Role::one_way || has_directions(terrain),
            "one-way ground needs a 'direction', which is right, down, left or up", "wall");
    require(role != Role::drain || terrain.drain, "ground that drains needs a whole number as its 'drain'", "deadly");
    require(role != Role::refill || terrain.refill, "a refill needs a whole number as its 'refill'", "ignore");
    require(role != Role::slide || terrain.slide,
            "a slide needs a 'direction', which is right, down, left, up or ahead", "wall");
    if (object.is_turned && (has_directions(terrain) || is_belt(terrain))) {
      remarks_->ask_to_accept("turned-objects", "directions are the map's, and do not turn or flip with",
                              object.title());
    }
    if (terrain.refill && names_potion(object.class_name())) {
      remarks_->ask_to_accept("endless-refills", "a refill raises energy to its amount, and is never used up",
                              in_quotes(object.class_name()), "--role CLASS=ignore leaves them out");
    }
    if (has_settings(terrain)) {
      terrain.cells = cells_on_map(object);
      scenario_.terrain.push_back(std::move(terrain));
    }
  }

  void add_obstacle(std::size_t index) {
    LevelObject& object = objects_[index];
    const Lock& lock = locks_[index];
    std::string name =
        names_.claim(object.name.empty() ? std::string(word_of(object.role.value_or(Role::ignore))) : object.name);
    const auto filled = [&](auto record) {
      object.place.blame(object.title(), [&] { take_properties(object.properties, record); });
      record.name = std::move(name);
      record.while_ = lock.while_;
      record.unless = lock.unless;
      return record;
    };
    if (object.role == Role::guard) {
      Mover guard = object.place.blame(object.title(), [&] { return guard_of(object, scenario_.grid, *loader_); });
      guard.until = lock.key;
      add_guard(object, filled(std::move(guard)));
    } else if (object.role == Role::deadly) {
      Timed ground = filled(Timed{.cells = cells_on_map(object), .until = lock.key});
      ground.during.resize(std::max<std::size_t>(ground.during.size(), 1));
      add_checked(std::move(ground), object);
    } else if (object.role == Role::fire) {
      add_checked(filled(Spread{.sources = cells_on_map(object), .until = lock.key}), object);
    } else if (object.role == Role::door && !lock.takes_items()) {
      Timed door = filled(Timed{.cells = cells_on_map(object), .until = lock.key});
      if (settle_door(index, door)) {
        add_checked(std::move(door), object);
      }
    } else {
      // Only a gate can want items.
      if (object.role == Role::door) {
        rename_property(object.properties, "during", "shut");
      }
      Gate gate = filled(
          Gate{.cells = cells_on_map(object), .key = lock.key, .shut = {}, .needs = lock.needs, .spends = lock.spends});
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

  void add_guard(LevelObject& object, Mover guard) {
    std::vector<Hazard> body = object.place.blame(object.title(), [&] {
      return rest_of_body(guard, body_of(object, scenario_.grid, steps_), scenario_.grid, steps_);
    });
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
    if (!locked.value_or(true) && door.while_.empty()) {
      remarks_->add("doors that are not locked are left open", in_quotes(door.name));
      return false;
    }
    const LevelObject& object = objects_[index];
    const Property* const lock = lock_of(object);
    if (locks_[index].empty() && lock != nullptr && lock->text.empty() && !locked && !loader_->accepts("shut-doors")) {
      remarks_
          ->ask(object.place, "doors with an empty lock are closed for ever, but as gates they would be open",
                in_quotes(door.name), level_->roles.setting(object.class_name(), "gate"))
          .stage = LevelAmbiguity::Stage::details;
    } else if (locks_[index].empty()) {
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
    const bool has_empty_lock = locks_[index].empty() && lock != nullptr && lock->text.empty();
    const std::optional<bool> locked = take_locked(objects_[index]);
    const bool is_locked = locked.value_or(!has_empty_lock) || !gate.while_.empty();
    if (locks_[index].empty() && (is_locked || has_empty_lock)) {
      never_opened_.insert(index);
    }
    if (!is_locked) {
      remarks_->add("gates that are not locked are left open", in_quotes(gate.name));
    } else if (locks_[index].empty()) {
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
  std::map<std::size_t, Lock> locks_;
  /// The doors and gates that no lock or timetable works.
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
