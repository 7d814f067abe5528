// Asks what a level's objects without a role are, and suggests an answer on the safe side.
#include <algorithm>
#include <cmath>

#include "io/level/names.hpp"
#include "io/level/steps.hpp"

namespace sidestep::foreign {
namespace {

/// Past so many questions, the classes that are probably decoration share one.
constexpr std::size_t most_questions = 30;

template <typename Test>
bool any_property_of(const LevelObject& object, Test test) {
  return std::ranges::any_of(object.properties, [&](const auto& entry) { return test(entry.second); });
}

bool has_references(const LevelObject& object) {
  return any_property_of(object, [](const Property& property) { return !property.references.empty(); });
}

/// Its class does not say what it spawns.
bool is_spawn(const LevelObject& object) {
  const std::string type = folded(object.class_name());
  return type == "spawn" || type == "spawnpoint" || type == "spawner";
}

/// The cells round its shape and its patrol, and so many more on each side.
Rect surroundings_of(const LevelObject& object, int margin) {
  Shape all = object.shape;
  all.points.insert(all.points.end(), object.patrol.begin(), object.patrol.end());
  const auto [low, high] = extent_of(all);
  const auto cell = [](double at) {
    return at >= -2 ? static_cast<int>(std::floor(std::min(at, 1.0 * bounds::coordinate))) : -2;
  };
  constexpr double inset = 0.01;
  const Cell first{cell(low.x + inset), cell(low.y + inset)};
  const Cell last{std::max(first.x, cell(high.x - inset)), std::max(first.y, cell(high.y - inset))};
  return {first.x - margin, first.y - margin, last.x - first.x + 1 + 2 * margin, last.y - first.y + 1 + 2 * margin};
}

class RoleSuggester {
 public:
  RoleSuggester(std::span<const LevelObject> objects, Loader& loader) {
    for (const LevelObject& object : objects) {
      loader.spend(2000);
      if (const Property* lock = lock_of(object); lock != nullptr) {
        locks_.insert(folded(lock->text));
      }
      for (const auto& [key, property] : object.properties) {
        referred_to_.insert(property.references.begin(), property.references.end());
        note_wanted(key, property);
      }
      has_start_ = has_start_ || (object.role ? object.role == Role::start
                                              : !is_spawn(object) && likely_role(object.class_name()) == "start");
      spawns_ += is_spawn(object) ? 1 : 0;
      has_goal_ = has_goal_ || object.role == Role::goal;
      ++names_[object.name];
      rules_.has_sight = rules_.has_sight || object.has_sight();
      for (const std::string_view key : {"energy", "maxenergy"}) {
        if (const auto energy = object.properties.find(key); energy != object.properties.end()) {
          rules_.energy = std::clamp(to_integer(energy->second.text).value_or(0), rules_.energy, limits::energy);
        }
      }
    }
  }

  [[nodiscard]] const LevelRules& rules() const { return rules_; }

  /// Empty if nothing about the object suggests a role.
  [[nodiscard]] std::string_view role_of(const LevelObject& object) const {
    const std::string_view named = likely_role(object.class_name());
    if (object.is_presumed_wall) {
      return named.empty() ? likely_role(object.layer) : named;
    }
    if (const std::string_view role = named == "gate" ? "" : role_by_gates(object, named); !role.empty()) {
      return role;
    }
    if (named == "switch" && names_lever(object.class_name())) {
      return "lever";
    }
    if (named == "wall" && referred_to_.contains(object.id)) {
      return "gate";
    }
    if (named == "link") {
      return leads_somewhere(object) ? "link" : "ignore";
    }
    if (is_spawn(object)) {
      const bool names_another = !object.name.empty() && likely_role(object.name) != "start";
      return spawns_ == 1 && !has_start_ && !names_another && role_by_contents(object) != "guard" ? "start" : "guard";
    }
    return named.empty() ? role_by_contents(object) : named;
  }

  /// For one object of a general class, such as the Location called "player-start".
  [[nodiscard]] std::string_view role_by_own_name(const LevelObject& object) const {
    const std::string name = object.type.empty() ? "" : folded(object.name);
    if (!has_start_ && find_word(name, word_list("start", "player", "playerstart", "playerspawn"))) {
      return "start";
    }
    return !has_goal_ && find_word(name, word_list("goal", "exit", "finish")) ? "goal" : "";
  }

  /// Whether it may change a verdict though no agent can get to it.
  [[nodiscard]] bool acts_from_afar(const LevelObject& object, std::string_view role) const {
    return object.is_presumed_wall || role == "start" || role == "link" || role == "key" || role == "switch" ||
           role == "item" || role == "small_key" || role == "lever" || (role == "goal" && !has_goal_) ||
           has_references(object) || referred_to_.contains(object.id) ||
           any_property_of(object, [](const Property& property) { return bears_on_behaviour(property.name); });
  }

 private:
  /// For what opens a gate; else empty. `named` is the role that its class suggests.
  [[nodiscard]] std::string_view role_by_gates(const LevelObject& object, std::string_view named) const {
    if (is_among(object, levers_)) {
      return "lever";
    }
    // A gate that needs one key, by reference, means a key.
    if (is_among(object, rules_.wanted) || (named != "key" && needed_.contains(object.id))) {
      return "item";
    }
    if (named == "key" || std::ranges::any_of(object.labels(), [&](auto& label) { return locks_.contains(label); })) {
      return is_small_key(object) ? "small_key" : "key";
    }
    return "";
  }

  static bool is_among(const LevelObject& object, const std::set<std::string>& names) {
    return (!object.id.empty() && names.contains('#' + object.id)) || names.contains(folded(object.type)) ||
           std::ranges::any_of(object.labels(), [&](auto& label) { return names.contains(label); });
  }

  /// Notes what a gate or hazard asks for: names, and ids after a '#'.
  void note_wanted(const std::string& key, const Property& property) {
    const bool is_lever = key == "while" || key == "unless";
    if (!is_lever && key != "spends" && !key.starts_with("needs")) {
      return;
    }
    std::set<std::string>& wanted = is_lever ? levers_ : rules_.wanted;
    for (const std::string& id : property.references) {
      key == "needs" ? needed_.insert(id) : wanted.insert('#' + id);
    }
    for (const auto& [name, count] : counted_names(key, property)) {
      wanted.insert(name);
    }
  }

  [[nodiscard]] bool leads_somewhere(const LevelObject& object) const {
    const auto is_destination = [](const Property& it) { return find_word(it.name, destination_keys).has_value(); };
    const auto is_other_map = [](const Property& it) { return folded(it.name).ends_with("map"); };
    return !any_property_of(object, is_other_map) &&
           (has_references(object) || object.destination || object.shape.kind == Shape::Kind::line ||
            any_property_of(object, is_destination) || (!object.name.empty() && names_.at(object.name) == 2));
  }

  [[nodiscard]] std::string_view role_by_contents(const LevelObject& object) const {
    const auto is_of = [](std::string_view role) {
      return [role](const Property& it) {
        return to_flag(it.text) != false && !it.text.empty() && likely_role(it.name) == role;
      };
    };
    if ((!object.patrol.empty() && !object.shape.can_be_walked()) || object.has_sight() ||
        any_property_of(object, is_of("guard"))) {
      return "guard";
    }
    if (any_property_of(object, is_of("deadly"))) {
      return object.shape.kind == Shape::Kind::line ? "guard" : "deadly";
    }
    if (has_references(object)) {
      return referred_to_.contains(object.id) ? "relay" : "switch";
    }
    if (const auto body = object.properties.find("bodytype");
        body != object.properties.end() && same_word(body->second.text, "static")) {
      return "wall";
    }
    for (const std::string& tag : object.tags) {
      if (const std::string_view role = likely_role(tag); role == "guard" || role == "deadly" || role == "wall") {
        return role;
      }
    }
    const std::string_view role = likely_role(object.layer);
    return role == "link" || role == "switch" || role == "key" ? "" : role;
  }

  LevelRules rules_;
  std::set<std::string> locks_;
  std::set<std::string> levers_;
  std::set<std::string> needed_;
  std::set<std::string> referred_to_;
  std::map<std::string, int> names_;
  int spawns_ = 0;
  bool has_start_ = false;
  bool has_goal_ = false;
};

/// The objects that one option would give a role.
struct RoleQuestion {
  std::string name;
  std::string_view role;
  std::vector<const LevelObject*> objects{};
};

std::map<std::string, RoleQuestion> questions_about(std::span<const LevelObject> objects,
                                                    const RoleSuggester& suggester, Loader& loader) {
  std::map<std::string, RoleQuestion> questions;
  for (const LevelObject& object : objects) {
    if (object.role && !object.is_presumed_wall) {
      continue;
    }
    loader.spend(2000);
    std::string_view role = suggester.role_of(object);
    const bool is_window = refined_role(object.class_name(), "wall", suggester.rules()) == "window";
    if (object.is_presumed_wall && (role.empty() || role == "wall") && !is_window) {
      continue;
    }
    std::string name = object.name_in_roles();
    if (const std::string_view own = suggester.role_by_own_name(object); !own.empty() && role != own) {
      append(name, ':', object.name);
      role = own;
    }
    RoleQuestion& question = questions.try_emplace(folded(name), RoleQuestion{name, "ignore"}).first->second;
    question.role = question.role == "ignore" && !role.empty() ? role : question.role;
    question.objects.push_back(&object);
  }
  return questions;
}

/// "lava" of "Ground:lava".
std::string_view last_part(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// Tiles are read before the objects that say which rules the level has, so this goes over all the suggestions again.
void refine_suggestions(const LevelRules& rules, LevelContext& level) {
  for (LevelAmbiguity& asked : level.remarks.ambiguities()) {
    std::string& value = asked.setting.value;
    const std::string name = value.substr(0, value.rfind('='));
    // A name with a dot is a property's.
    if (asked.setting.option == "--role" && name.find('.') == std::string::npos) {
      level.loader->spend(2000);
      const std::string role = refined_role(last_part(name), value.substr(name.size() + 1), rules);
      value = role.empty() ? value : concat(name, '=', role);
    }
  }
  for (const auto& [name, presumed] : level.presumed) {
    level.loader->spend(2000);
    const std::string role = refined_role(last_part(name), presumed, rules);
    if (!role.empty() && (presumed != "wall" || role == "window") && !level.roles.of_cells("*")) {
      level.remarks.ask(Place(*level.source),
                        concat("by its name, ", presumed == "wall" ? "a wall may be seen through"
                                                                   : "a class of tiles may be more than floor"),
                        in_quotes(name), level.roles.setting(name, role));
    }
  }
}

}  // namespace

void ask_about_roles(std::span<const LevelObject> objects, LevelContext& level) {
  const RoleSuggester suggester(objects, *level.loader);
  const auto questions = questions_about(objects, suggester, *level.loader);
  for (const auto& [key, question] : questions) {
    const LevelObject& first = *question.objects.front();
    const std::string refined = refined_role(question.name, question.role, suggester.rules());
    const bool is_shared =
        questions.size() > most_questions && question.role == "ignore" && !first.is_presumed_wall && refined.empty();
    const std::string what = first.class_name().empty()
                                 ? concat("without a class, in the layer ", in_quotes(first.layer))
                                 : in_quotes(question.name);
    LevelAmbiguity& asked = level.remarks.ask(
        first.place,
        first.is_presumed_wall ? "objects are walls by their layer or tile, but not by name" : "objects have no role",
        concat(question.objects.size(), ' ', what),
        level.roles.setting(is_shared ? "*" : question.name, question.role));
    const auto is_far = [&](const LevelObject* object) {
      return refined == "item" || refined == "window" || suggester.acts_from_afar(*object, question.role);
    };
    if (!is_shared && std::ranges::none_of(question.objects, is_far)) {
      Cells& cells = asked.cells.emplace();
      for (const LevelObject* object : question.objects) {
        // A turret may be set in a wall.
        cells.add(surroundings_of(*object, question.role == "guard" ? 1 : 0));
      }
    }
  }
  refine_suggestions(suggester.rules(), level);
}

}  // namespace sidestep::foreign
