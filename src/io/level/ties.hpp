// How a level's objects point to one another: by the editor's own references, or by name.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "io/level/object.hpp"
#include "io/level/remarks.hpp"

namespace sidestep::foreign {

/// The property in which a gate or hazard names its key, even if it is empty; else null.
[[nodiscard]] const Property* lock_of(const LevelObject& object);

/// Folded, the names in a property such as `needs`, each with its count: "3 coin, gem", "coin: 3", or 3 in
/// `needs.coin`. References have none.
[[nodiscard]] std::vector<std::pair<std::string, std::int64_t>> counted_names(std::string_view key,
                                                                              const Property& property);

/// Whether its names or its properties say that a door uses it up.
[[nodiscard]] bool is_small_key(const LevelObject& object);

/// Objects go by their positions. A property that gives a tie is removed, so that the unused ones are left.
class Ties {
 public:
  using Objects = std::set<std::size_t>;

  /// The objects must have their roles. All three must outlive it.
  Ties(std::span<LevelObject> objects, Remarks& remarks, Loader& loader);

  /// The objects that a property refers to or names. Remarks on a reference to one that is not here.
  [[nodiscard]] Objects named_in(const Property& property, std::size_t owner);

  /// Those in the properties `keys`, which are folded, and in any other that holds references.
  [[nodiscard]] Objects take_targets(std::size_t owner, Words keys);

  /// Those that have this folded label or class.
  [[nodiscard]] std::span<const std::size_t> called(const std::string& name, std::size_t owner);

  /// For each gate and hazard, the keys, switches, items and levers that open or end it.
  [[nodiscard]] std::map<std::size_t, Objects> take_openers();

  /// The classes of the objects that refer to any of these.
  [[nodiscard]] std::set<std::string> classes_referring_to(const Objects& targets) const;

  /// Counts work that grows with the ties.
  void count(std::size_t ties, std::size_t owner);

 private:
  void follow(std::size_t opener, std::map<std::size_t, Objects>& openers);
  void follow_locks(std::size_t owner, std::map<std::size_t, Objects>& openers);

  std::span<LevelObject> objects_;
  Remarks* remarks_;
  Loader* loader_;
  std::map<std::string, std::size_t, std::less<>> by_id_;
  /// By folded label or class.
  std::map<std::string, std::vector<std::size_t>> by_name_;
  Allowance ties_{bounds::ties, "ties between objects"};
};

}  // namespace sidestep::foreign
