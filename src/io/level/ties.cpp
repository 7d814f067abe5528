#include "io/level/ties.hpp"

#include "io/level/names.hpp"

namespace sidestep::foreign {
namespace {

constexpr auto lock_keys = word_list("key", "lockedwith", "openedby", "switch", "until");
constexpr auto opening_keys = word_list("opens", "target", "targets");

bool is_opener(const LevelObject& object) {
  return object.role == Role::key || object.role == Role::switch_ || object.role == Role::lever || object.is_item();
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

std::vector<std::pair<std::string, std::int64_t>> counted_names(std::string_view key, const Property& property) {
  constexpr std::string_view needs = "needs";
  if (key.starts_with(needs) && key != needs) {
    const auto count = to_integer(property.text);
    return {count && property.references.empty() ? 1U : 0U, {std::string(key.substr(needs.size())), count.value_or(0)}};
  }
  std::vector<std::pair<std::string, std::int64_t>> names;
  std::string text = property.references.empty() ? property.text : "";
  std::ranges::replace_if(
      text, [](char letter) { return std::string_view("{}:=").find(letter) != std::string_view::npos; }, ' ');
  for (std::string_view rest = text; !rest.empty();) {
    std::pair<std::string, std::int64_t> entry{"", 1};
    for (const std::string_view word : list_items(take_until(rest, ','))) {
      const auto count = to_integer(word.substr(word.starts_with('x') ? 1 : 0));
      entry = {count ? entry.first : entry.first + folded(word), count.value_or(entry.second)};
    }
    if (!entry.first.empty()) {
      names.push_back(std::move(entry));
    }
  }
  return names;
}

bool is_small_key(const LevelObject& object) {
  constexpr auto flags = word_list("consumed", "consumable", "singleuse", "oneuse", "usedup", "spent");
  return names_small_key(object.class_name()) ||
         std::ranges::any_of(object.properties,
                             [&](const auto& entry) {
                               const auto& [key, property] = entry;
                               return find_word(key, flags)
                                          ? to_flag(property.text).value_or(false)
                                          : find_word(key, LevelObject::label_keys) && names_small_key(property.text);
                             }) ||
         names_small_key(object.name);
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

std::span<const std::size_t> Ties::called(const std::string& name, std::size_t owner) {
  const auto named = by_name_.find(name);
  const auto found = named == by_name_.end() ? std::span<const std::size_t>{} : named->second;
  count(found.size(), owner);
  return found;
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
  std::vector<std::span<const std::size_t>> groups;
  while (!names.empty()) {
    const std::string_view name = trimmed(take_until(names, ','));
    if (groups.emplace_back(called(folded(name), owner)).empty()) {
      remarks_->ask_to_accept("missing-objects",
                              concat("the property ", in_quotes(property.name), " names what is not in this level"),
                              in_quotes(name));
    }
  }
  for (const auto group : groups) {
    found.insert(group.begin(), group.end());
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
    if (objects_[opener].is_item() ? target.is_doorway() : target.can_be_switched()) {
      openers[at].insert(opener);
    } else if (target.role.value_or(Role::relay) == Role::relay) {
      count(target.properties.size(), at);
      for (const auto& [key, property] : target.properties) {
        std::ranges::copy_if(property.references.empty() ? Objects{} : named_in(property, at),
                             std::back_inserter(waiting), [&](std::size_t next) { return seen.insert(next).second; });
      }
    } else if (target.role != Role::ignore) {
      remarks_->ask_to_accept("switch-targets",
                              objects_[opener].is_item() ? "an item acts only on gates, and not on"
                                                         : "a key or switch acts only on gates and hazards, and not on",
                              in_quotes(target.class_name()));
    }
  }
}

void Ties::follow_locks(std::size_t owner, std::map<std::size_t, Objects>& openers) {
  std::erase_if(objects_[owner].properties, [&](const auto& entry) {
    if (!find_word(entry.first, lock_keys) && (entry.second.references.empty() || !objects_[owner].is_doorway())) {
      return false;
    }
    Objects keys = named_in(entry.second, owner);
    std::erase_if(keys, [&](std::size_t key) {
      return !is_opener(objects_[key]) || (objects_[key].is_item() && !objects_[owner].is_doorway());
    });
    openers[owner].insert(keys.begin(), keys.end());
    return !keys.empty();
  });
}

std::map<std::size_t, Ties::Objects> Ties::take_openers() {
  std::map<std::size_t, Objects> openers;
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    if (is_opener(objects_[i])) {
      follow(i, openers);
    } else if (objects_[i].can_be_switched()) {
      follow_locks(i, openers);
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
