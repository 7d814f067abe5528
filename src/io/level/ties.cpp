#include "io/level/ties.hpp"

namespace sidestep::foreign {
namespace {

constexpr auto lock_keys = word_list("key", "lockedwith", "openedby", "switch", "until");
constexpr auto opening_keys = word_list("opens", "target", "targets");

bool is_opener(const LevelObject& object) { return object.role == Role::key || object.role == Role::lever; }
bool is_doorway(const LevelObject& object) { return object.role == Role::gate || object.role == Role::door; }

bool can_be_switched(const LevelObject& object) {
  return is_doorway(object) || object.role == Role::guard || object.role == Role::fire || object.role == Role::deadly;
}

}  // namespace

const Property* lock_of(const LevelObject& object) {
  const Property* lock = nullptr;
  for (const std::string_view key : lock_keys) {
    const auto found = object.properties.find(key);
    if (found != object.properties.end() && (lock == nullptr || lock->text.empty())) {
      lock = &found->second;
    }
  }
  return lock;
}

Ties::Ties(std::span<LevelObject> objects, Remarks& remarks, Loader& loader)
    : objects_(objects), remarks_(&remarks), loader_(&loader) {
  for (std::size_t i = 0; i < objects.size(); ++i) {
    loader.spend(50);
    by_id_.emplace(objects[i].id, i);
    by_name_[folded(objects[i].type)].push_back(i);
    for (const std::string& label : objects[i].labels()) {
      by_name_[label].push_back(i);
    }
  }
  by_id_.erase("");
  by_name_.erase("");
}

void Ties::count(std::size_t ties, std::size_t owner) {
  objects_[owner].place.blame("", [&] { ties_.take(static_cast<std::int64_t>(ties)); });
  loader_->charge(ties * 4 * sizeof(Rect));
  loader_->spend(10 * ties);
}

Ties::Objects Ties::named_in(const Property& property, std::size_t owner) {
  Objects found;
  count(property.references.size(), owner);
  for (const std::string& id : property.references) {
    if (const auto target = by_id_.find(id); target != by_id_.end()) {
      found.insert(target->second);
    } else {
      remarks_->ask_to_accept("missing-objects", "objects refer to others that are not in this level",
                              in_quotes(objects_[owner].class_name()), "for LDtk, --level all reads the whole world");
    }
  }
  std::string_view names = property.references.empty() ? std::string_view(property.text) : "";
  if (names.starts_with('[') && names.ends_with(']')) {
    names = names.substr(1, names.size() - 2);
  }
  std::vector<const std::vector<std::size_t>*> groups;
  while (!names.empty()) {
    const std::string_view name = trimmed(take_until(names, ','));
    if (const auto named = by_name_.find(folded(name)); named != by_name_.end()) {
      count(named->second.size(), owner);
      groups.push_back(&named->second);
    } else {
      remarks_->ask_to_accept("missing-objects",
                              concat("the property ", in_quotes(property.name), " names what is not in this level"),
                              in_quotes(name));
    }
  }
  for (const auto* group : groups) {
    found.insert(group->begin(), group->end());
  }
  found.erase(owner);
  return found;
}

Ties::Objects Ties::take_targets(std::size_t owner, Words keys) {
  Objects targets;
  std::erase_if(objects_[owner].properties, [&](const auto& entry) {
    const bool is_tie = find_word(entry.first, keys) || !entry.second.references.empty();
    if (is_tie) {
      targets.merge(named_in(entry.second, owner));
    }
    return is_tie;
  });
  return targets;
}

/// A relay, or an object without a role, passes the signal on to those that it refers to.
void Ties::follow(std::size_t opener, std::map<std::size_t, Objects>& openers) {
  Objects seen = take_targets(opener, opening_keys);
  std::vector<std::size_t> waiting(seen.begin(), seen.end());
  while (!waiting.empty()) {
    const std::size_t at = waiting.back();
    waiting.pop_back();
    const LevelObject& target = objects_[at];
    if (can_be_switched(target)) {
      openers[at].insert(opener);
    } else if (target.role.value_or(Role::relay) == Role::relay) {
      count(target.properties.size(), at);
      for (const auto& [key, property] : target.properties) {
        std::ranges::copy_if(property.references.empty() ? Objects{} : named_in(property, at),
                             std::back_inserter(waiting), [&](std::size_t next) { return seen.insert(next).second; });
      }
    } else if (target.role != Role::ignore) {
      remarks_->ask_to_accept("switch-targets", "a key or switch acts only on gates and hazards, and not on",
                              in_quotes(target.class_name()));
    }
  }
}

void Ties::take_locks(std::size_t owner, std::map<std::size_t, Objects>& openers) {
  std::erase_if(objects_[owner].properties, [&](const auto& entry) {
    if (!find_word(entry.first, lock_keys) && (entry.second.references.empty() || !is_doorway(objects_[owner]))) {
      return false;
    }
    Objects keys = named_in(entry.second, owner);
    std::erase_if(keys, [&](std::size_t key) { return !is_opener(objects_[key]); });
    openers[owner].insert(keys.begin(), keys.end());
    return !keys.empty();
  });
}

std::map<std::size_t, Ties::Objects> Ties::take_openers() {
  std::map<std::size_t, Objects> openers;
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    if (is_opener(objects_[i])) {
      follow(i, openers);
    } else if (can_be_switched(objects_[i])) {
      take_locks(i, openers);
    }
  }
  Objects used;
  for (const auto& [target, own] : openers) {
    used.insert(own.begin(), own.end());
  }
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    if (LevelObject& object = objects_[i]; is_opener(object)) {
      std::string label = object.name.empty() ? object.type : object.name;
      for (const std::string_view key : LevelObject::label_keys) {
        label = take_text(object.properties, key).value_or(label);
      }
      if (!used.contains(i)) {
        remarks_->add("keys and switches that open nothing", in_quotes(label));
      }
    }
  }
  return openers;
}

std::set<std::string> Ties::classes_referring_to(const Objects& targets) const {
  std::set<std::string> classes;
  for (const LevelObject& object : objects_) {
    for (const auto& [key, property] : object.properties) {
      for (const std::string& id : property.references) {
        if (const auto target = by_id_.find(id); target != by_id_.end() && targets.contains(target->second)) {
          classes.insert(object.class_name());
        }
      }
    }
  }
  return classes;
}

}  // namespace sidestep::foreign
