// A world's hazards by name. Copies share storage, and a change costs O(1).
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/world/persistent_array.hpp"
#include "sidestep/hazard.hpp"

namespace sidestep {

class HazardList {
 public:
  /// Requires distinct names.
  explicit HazardList(std::vector<Hazard> hazards);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Null if there is none. Valid until this list changes or ends.
  [[nodiscard]] const Hazard* find(std::string_view name) const;

  /// The first of hazardN, from the number ever added, that is free.
  [[nodiscard]] std::string free_name() const;

  /// Requires a name that is new, or for `remove` one that is here.
  const Hazard& add(Hazard hazard);
  void remove(std::string_view name);
  /// Puts a hazard in the place of the one that has its name.
  const Hazard& replace(Hazard hazard);

  /// In the order in which they were added.
  [[nodiscard]] std::vector<const Hazard*> all() const;

 private:
  /// Most worlds never change, so the index is made on first use.
  struct Originals {
    std::vector<Hazard> hazards;
    mutable std::once_flag indexed;
    mutable std::unordered_map<std::string_view, const Hazard*> by_name;
  };

  /// Overrides any original of its name. Without a hazard, the name is gone.
  struct Change {
    std::string name;
    std::size_t order = 0;
    std::shared_ptr<const Hazard> hazard;
  };

  static constexpr std::size_t bucket_count = 4'096;
  static std::size_t bucket_of(std::string_view name) { return std::hash<std::string_view>{}(name) % bucket_count; }

  [[nodiscard]] const Change* find_change(std::string_view name) const;
  [[nodiscard]] const Hazard* find_original(std::string_view name) const;
  std::vector<Change>& forget(std::string_view name);

  std::shared_ptr<const Originals> originals_;
  PersistentArray<std::vector<Change>> changes_{bucket_count};
  std::size_t size_;
  std::size_t ever_added_;
};

}  // namespace sidestep
