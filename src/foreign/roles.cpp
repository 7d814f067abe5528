#include "foreign/roles.hpp"

#include <array>
#include <cctype>
#include <set>

#include "foreign/ground.hpp"
#include "foreign/ties.hpp"

namespace sidestep::foreign {
namespace {

std::optional<Role> role_called(std::string_view word) {
  const std::string plain = folded(word);
  const auto position = formats::find_word(plain == "oneway" ? "one_way" : plain, role_words);
  return position ? std::optional{static_cast<Role>(*position)} : std::nullopt;
}

/// By the end of the class's name, so that PlayerStart is a start and KeyDoor a gate. Empty if there is none.
std::string_view likely_role(std::string_view type) {
  constexpr auto guesses = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"player", "start"},    {"playerspawn", "start"}, {"hero", "start"},      {"start", "start"},
       {"exit", "goal"},       {"finish", "goal"},       {"enemy", "guard"},     {"mob", "guard"},
       {"teleporter", "link"}, {"teleport", "link"},     {"portal", "link"},     {"stairs", "link"},
       {"button", "switch"},   {"lever", "switch"},      {"switch", "switch"},   {"key", "key"},
       {"door", "gate"},       {"gate", "gate"},         {"secretwall", "gate"}, {"wall", "wall"},
       {"collision", "wall"},  {"solid", "wall"}});
  const std::string plain = folded(type);
  const auto guess =
      std::find_if(guesses.begin(), guesses.end(), [&](const auto& entry) { return plain.ends_with(entry.first); });
  return guess == guesses.end() ? "" : guess->second;
}

/// " --role CLASS=ROLE" for each class whose name or whose ties suggest a role.
std::string likely_options(std::span<const LevelObject> objects) {
  std::set<std::string> locks;
  for (const LevelObject& object : objects) {
    if (const Property* lock = lock_of(object); lock != nullptr) {
      locks.insert(folded(lock->text));
    }
  }
  std::map<std::string_view, std::string_view> likely;
  for (const LevelObject& object : objects) {
    const std::vector<std::string> labels = object.labels();
    const bool fits_a_lock = std::any_of(labels.begin(), labels.end(), [&](auto& it) { return locks.contains(it); });
    const std::string_view role = fits_a_lock ? "key" : likely_role(object.class_name());
    if (!object.role && !role.empty()) {
      likely.emplace(object.class_name(), role);
    } else if (object.role == Role::door && lock_of(object) != nullptr) {
      likely.emplace(object.class_name(), "gate");
    }
  }
  constexpr std::size_t longest = 400;
  std::string options;
  for (const auto& [type, role] : likely) {
    // Only a plain word is safe to paste into a shell; folding lets it stand for the class all the same.
    std::string word(type);
    std::erase(word, ' ');
    const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    if (options.size() + word.size() < longest && std::all_of(word.begin(), word.end(), is_plain)) {
      append(options, " --role ", word, '=', role);
    }
  }
  return options;
}

}  // namespace

Roles::Roles(const Source& source, const LoadOptions& options) : source_(&source) {
  for (const auto& [type, text] : options.roles) {
    const std::string given = concat("--role gives ", in_quotes(type), " the role ", in_quotes(text));
    std::string_view value = text;
    const auto role = role_called(take_until(value, ':'));
    if (!role) {
      source.fail(concat(given, ", but a role is ", formats::one_of(role_words)));
    }
    Properties setting;
    if (!value.empty()) {
      set_property(setting, role == Role::slow ? "cost" : "one_way", value);
      if (Properties copy = setting; *role < Role::slow || !has_settings(take_terrain(copy))) {
        source.fail(
            concat(given, ", but a setting is a cost of at least 1 or a direction, as in slow:3 or one_way:up"));
      }
    }
    given_.insert_or_assign(folded(type), Given{type, *role, std::move(setting)});
  }
}

void Roles::assign(LevelObject& object) {
  const std::string type = folded(object.class_name());
  object.role = role_called(type);
  const auto apply = [&](const std::string& key) {
    if (const auto found = given_.find(key); found != given_.end()) {
      found->second.is_used = true;
      object.role = found->second.role;
      object.properties.insert(found->second.setting.begin(), found->second.setting.end());
    }
  };
  apply(type);
  for (const std::string& label : object.labels()) {
    apply(concat(type, ':', label));
  }
}

std::optional<CellRole> Roles::of_cells(std::string_view name) {
  const auto found = given_.find(folded(name));
  if (found == given_.end()) {
    return std::nullopt;
  }
  Given& given = found->second;
  if (given.role != Role::wall && given.role != Role::ignore && given.setting.empty()) {
    return std::nullopt;
  }
  given.is_used = true;
  Properties setting = given.setting;
  return CellRole{given.role == Role::wall, take_terrain(setting)};
}

void Roles::warn(std::span<const LevelObject> objects, Loader& loader) const {
  std::map<std::string_view, std::size_t> ignored;
  for (const LevelObject& object : objects) {
    if (!object.role) {
      ++ignored[object.class_name()];
    }
  }
  std::vector<std::string> counts;
  counts.reserve(ignored.size());
  for (const auto& [type, count] : ignored) {
    counts.push_back(concat(count, ' ', type.empty() ? "without a class" : in_quotes(type)));
  }
  if (!counts.empty()) {
    const std::string options = likely_options(objects);
    Place(*source_).warn(
        loader, concat("objects without a role are ignored: ", listed(counts),
                       "; give a class one with --role CLASS=ROLE", options.empty() ? "" : ", such as", options));
  }
  for (const auto& [type, given] : given_) {
    if (!given.is_used) {
      const char* advice = given.role >= Role::slow && given.setting.empty()
                               ? "; tiles and IntGrid values need a setting, as in slow:3 or one_way:up"
                               : "";
      Place(*source_).warn(
          loader, concat("--role names the class ", in_quotes(given.spelling), ", which no object has", advice));
    }
  }
}

}  // namespace sidestep::foreign
