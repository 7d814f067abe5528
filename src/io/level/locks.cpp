#include "io/level/locks.hpp"

#include <algorithm>

#include "io/level/names.hpp"
#include "io/schema/names.hpp"

namespace sidestep::foreign {
namespace {

/// Its last label that is a property; else its name, if it `may_be_name`; else its class.
std::string label_of(const LevelObject& object, bool may_be_name) {
  std::string label = may_be_name && !object.name.empty() ? object.name : object.class_name();
  for (const std::string_view key : LevelObject::label_keys) {
    if (const auto found = object.properties.find(key);
        found != object.properties.end() && !found->second.text.empty() && (may_be_name || key != "id")) {
      label = found->second.text;
    }
  }
  return label;
}

/// Items of one kind stand in for one another. The class Item says nothing, so there the name counts.
std::string kind_of(const LevelObject& item) {
  std::string kind = label_of(item, false);
  kind = same_word(kind, "item") && !item.name.empty() ? item.name : kind;
  return kind.empty() ? "item" : kind;
}

class LockMaker {
 public:
  LockMaker(std::span<LevelObject> objects, const CellsOfObject& cells_of_object, Ties& ties, Scenario& scenario,
            LevelContext& level)
      : objects_(objects), cells_of_object_(&cells_of_object), ties_(&ties), scenario_(&scenario), level_(&level) {}

  std::map<std::size_t, Lock> make() && {
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      if (objects_[i].is_item()) {
        add_item(i);
      }
    }
    // These go first, since any reference that is left opens what it refers to.
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      take_conditions(i);
    }
    for (const auto& [target, openers] : ties_->take_openers()) {
      for (const std::size_t opener : openers) {
        add_opener(target, opener);
      }
    }
    for (const auto& [target, levers] : conditions_) {
      locks_[target].while_ = lever_of(levers.while_);
      locks_[target].unless = lever_of(levers.unless);
    }
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      remark_on_uses(i);
    }
    for (const Item& item : scenario_->items) {
      if (!wanted_.contains(item.name)) {
        remarks_->add("items that no gate needs", in_quotes(item.name));
      }
    }
    return std::move(locks_);
  }

 private:
  struct Conditions {
    Ties::Objects while_;
    Ties::Objects unless;
  };

  struct Kind {
    /// In the scenario's items.
    std::size_t index;
    std::set<std::pair<int, int>> cells{};
    /// The objects' own names, folded.
    std::set<std::string> names{};
  };

  /// An object is one item, however large it is drawn. Painted cells hold one each.
  void add_item(std::size_t index) {
    LevelObject& object = objects_[index];
    const std::string name = kind_of(object);
    const auto [entry, is_new] = kinds_.try_emplace(folded(name), Kind{scenario_->items.size()});
    if (is_new) {
      scenario_->items.push_back({.name = names_.claim(name)});
    }
    Kind& kind = entry->second;
    kind_of_.emplace(index, &kind);
    kind.names.insert(folded(object.name));
    const Cells cells = !object.cells.empty() ? object.cells : object.place.blame(object.title(), [&] {
      return Cells(standing_cell(object, scenario_->grid));
    });
    for (const Rect rect : cells.rects()) {
      for (const Cell cell : CellsIn{rect}) {
        object.place.blame("", [&] { item_cells_.take(1); });
        if (scenario_->grid.is_floor(cell) && kind.cells.emplace(cell.x, cell.y).second) {
          scenario_->items[kind.index].cells.add(cell);
        } else {
          remarks_->ask_to_accept("lost-items",
                                  "items are left out that lie in a wall, off the map or on another of their kind",
                                  in_quotes(name));
        }
      }
    }
  }

  /// The name of an item's kind, which some gate now wants.
  const std::string& want(std::size_t item) {
    return *wanted_.insert(scenario_->items[kind_of_.at(item)->index].name).first;
  }

  /// The same for a gate that picks out this one item.
  const std::string& want_as(std::size_t item) {
    if (kind_of_.at(item)->names.size() > 1) {
      remarks_->ask_to_accept("item-kinds",
                              "a gate is tied to one item, but any of its kind will do, whatever its name",
                              in_quotes(want(item)), "the property 'kind' tells items apart");
    }
    return want(item);
  }

  /// How many of each kind a property asks for. Nothing unless all that it names are items.
  std::optional<std::map<std::string, std::int64_t>> items_in(const std::string& key, const Property& property,
                                                              std::size_t gate) {
    std::map<std::string, std::int64_t> counts;
    const auto is_item = [&](std::size_t object) { return objects_[object].is_item(); };
    for (const std::size_t target : property.references.empty() ? Ties::Objects{} : ties_->named_in(property, gate)) {
      if (!is_item(target)) {
        return std::nullopt;
      }
      ++counts[want_as(target)];
    }
    for (const auto& [name, count] : counted_names(key, property)) {
      const auto called = ties_->called(name, gate);
      const auto item = std::ranges::find_if(called, is_item);
      const auto is_other_kind = [&](std::size_t other) {
        return is_item(other) && kind_of_.at(other) != kind_of_.at(*item);
      };
      if (item == called.end() || count < 0 || count > limits::energy || std::ranges::any_of(called, is_other_kind)) {
        return std::nullopt;
      }
      counts[folded(want(*item)) == name ? want(*item) : want_as(*item)] += count;
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
  }

  void spend(std::size_t gate, const std::string& kind) {
    std::string& spends = locks_[gate].spends;
    if (!spends.empty() && spends != kind) {
      objects_[gate].place.fail(concat(objects_[gate].title(), " spends ", in_quotes(spends), " and ", in_quotes(kind),
                                       ", but a gate spends one item"));
    }
    spends = kind;
  }

  /// False if the property gives no items that the gate can want.
  bool take_items(const std::string& key, const Property& property, std::size_t gate) {
    const auto counts = items_in(key, property, gate);
    if (!counts || (counts->empty() && to_integer(property.text) != 0)) {
      return false;
    }
    for (const auto& [kind, count] : *counts) {
      if (key != "spends") {
        locks_[gate].needs[kind] += count;
      } else if (count == 1) {
        spend(gate, kind);
      } else {
        return false;
      }
    }
    return true;
  }

  /// False if it names no lever. A key or a switch will do, as one that stays on.
  bool take_levers(const Property& property, std::size_t owner, Ties::Objects& levers) {
    const std::size_t before = levers.size();
    for (const std::size_t target : ties_->named_in(property, owner)) {
      if (const auto role = objects_[target].role; role == Role::lever || role == Role::switch_ || role == Role::key) {
        levers.insert(target);
      }
    }
    return levers.size() > before;
  }

  /// False unless all that it names are gates and hazards.
  bool take_started(const Property& property, std::size_t lever) {
    const Ties::Objects targets = ties_->named_in(property, lever);
    if (targets.empty() ||
        !std::ranges::all_of(targets, [&](std::size_t it) { return objects_[it].can_be_switched(); })) {
      return false;
    }
    for (const std::size_t target : targets) {
      conditions_[target].while_.insert(lever);
    }
    return true;
  }

  void take_conditions(std::size_t index) {
    LevelObject& object = objects_[index];
    std::erase_if(object.properties, [&](const auto& entry) {
      const auto& [key, property] = entry;
      if (object.can_be_switched() && (key == "while" || key == "unless")) {
        return take_levers(property, index, key == "while" ? conditions_[index].while_ : conditions_[index].unless);
      }
      if (object.role == Role::lever || object.role == Role::switch_) {
        return (key == "closes" || key == "starts") && take_started(property, index);
      }
      return object.is_doorway() && (key == "spends" || key.starts_with("needs")) && take_items(key, property, index);
    });
    // One reference stands for several of its kind.
    if (const auto lock = locks_.find(index); lock != locks_.end() && lock->second.needs.size() == 1) {
      std::int64_t& count = lock->second.needs.begin()->second;
      count =
          object.place.blame(object.title(), [&] { return take_integer(object.properties, "count"); }).value_or(count);
    }
  }

  void add_opener(std::size_t target, std::size_t index) {
    const LevelObject& opener = objects_[index];
    Lock& lock = locks_[target];
    if (opener.role == Role::small_key) {
      spend(target, want_as(index));
    } else if (opener.role == Role::item && lock.spends != want_as(index)) {
      lock.needs.try_emplace(want(index), 1);
    } else if (opener.role == Role::lever) {
      // It changes what the level begins with.
      const auto locked = objects_[target].properties.find("locked");
      const bool is_open = locked != objects_[target].properties.end() && to_flag(locked->second.text) == false;
      (is_open ? conditions_[target].while_ : conditions_[target].unless).insert(index);
    } else if (!opener.is_item()) {
      const Cells cells = within_reach(opener);
      ties_->count(cells.rects().size(), target);
      lock.key.add(cells);
      doors_of_[index] += objects_[target].is_doorway() ? 1 : 0;
    }
  }

  /// The name of the one lever that all of these throw. Empty if there are none.
  std::string lever_of(const Ties::Objects& handles) {
    const auto [known, is_new] = levers_.try_emplace(handles);
    if (!is_new || handles.empty()) {
      return known->second;
    }
    const std::string& own_name = objects_[*handles.begin()].name;
    Lever lever{.name = names_.claim(own_name.empty() ? "lever" : own_name), .once = true};
    for (const std::size_t index : handles) {
      const LevelObject& handle = objects_[index];
      const Cells cells = within_reach(handle);
      ties_->count(cells.rects().size(), index);
      lever.cells.add(cells);
      lever.once = is_once(index) && lever.once;
      doors_of_.try_emplace(index);
    }
    if (handles.size() > 1 && !lever.once) {
      remarks_->ask_to_accept("shared-levers", "several levers work one gate or hazard, and each throws it back",
                              in_quotes(lever.name));
    }
    return known->second = scenario_->levers.emplace_back(std::move(lever)).name;
  }

  bool is_once(std::size_t index) {
    LevelObject& handle = objects_[index];
    if (handle.role != Role::lever ||
        handle.place.blame(handle.title(), [&] { return take_flag(handle.properties, "once"); }) == true) {
      once_.insert(index);
    }
    return once_.contains(index);
  }

  /// A button on a wall is worked from the floor beside it.
  Cells within_reach(const LevelObject& opener) {
    Cells cells = (*cells_of_object_)(opener);
    const Grid& grid = scenario_->grid;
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

  void remark_on_uses(std::size_t index) {
    const LevelObject& object = objects_[index];
    if (object.role != Role::key && object.role != Role::switch_ && object.role != Role::lever) {
      return;
    }
    const auto doors = doors_of_.find(index);
    if (doors == doors_of_.end()) {
      remarks_->add("keys and switches that open nothing", in_quotes(label_of(object, true)));
      // A scenario's own gates and hazards may name it.
      if (object.role == Role::lever && level_->loader->is_within_scenario()) {
        lever_of({index});
      }
    } else if (object.role == Role::key && doors->second > 1 && !level_->loader->accepts("lasting-keys")) {
      const std::string finding = "keys open several doors each, and are not used up";
      if (is_small_key(object)) {
        const std::string label = label_of(object, names_small_key(object.name));
        const std::string name = concat(object.name_in_roles(), label == object.class_name() ? "" : ':' + label);
        LevelAmbiguity& asked =
            remarks_->ask(object.place, finding, in_quotes(label), level_->roles.setting(name, "small_key"));
        asked.advice = "--accept lasting-keys keeps them";
        asked.stage = LevelAmbiguity::Stage::details;
      } else {
        remarks_->add(finding, in_quotes(label_of(object, true)), "with the role small_key, a door spends one");
      }
    }
  }

  std::span<LevelObject> objects_;
  const CellsOfObject* cells_of_object_;
  Ties* ties_;
  Scenario* scenario_;
  LevelContext* level_;
  Remarks* remarks_ = &level_->remarks;
  /// Of items and levers.
  Names names_;
  /// By folded name, and by object.
  std::map<std::string, Kind> kinds_;
  std::map<std::size_t, const Kind*> kind_of_;
  std::set<std::string> wanted_;
  std::map<std::size_t, Conditions> conditions_;
  std::map<Ties::Objects, std::string> levers_;
  Ties::Objects once_;
  /// For each key, switch and lever that works anything, the gates and doors of which it is a `key`.
  std::map<std::size_t, int> doors_of_;
  std::map<std::size_t, Lock> locks_;
  Allowance item_cells_{limits::item_cells, "items"};
  Allowance steps_{bounds::outline_steps, "cells in the outlines of objects"};
};

}  // namespace

std::map<std::size_t, Lock> take_locks(std::span<LevelObject> objects, const CellsOfObject& cells_of_object, Ties& ties,
                                       Scenario& scenario, LevelContext& level) {
  return LockMaker(objects, cells_of_object, ties, scenario, level).make();
}

}  // namespace sidestep::foreign
