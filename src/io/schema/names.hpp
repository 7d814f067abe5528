// Names for things that their own file need not name apart.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

#include "sidestep/hazard.hpp"

namespace sidestep::formats {

template <typename Entry>
std::string& name_in(Entry& entry) {
  return entry.name;
}

inline std::string& name_in(Hazard& hazard) {
  return std::visit([](auto& kind) -> std::string& { return kind.name; }, hazard);
}

class Names {
 public:
  /// `wanted` if it is free, else the first free one of wanted_2, wanted_3, …
  std::string claim(const std::string& wanted) {
    std::size_t& uses = uses_[wanted];
    if (++uses == 1) {
      return wanted;
    }
    while (!uses_.emplace(numbered(wanted, uses), 1).second) {
      ++uses;
    }
    return numbered(wanted, uses);
  }

  /// Keeps the name from being claimed as it is.
  void reserve(const std::string& name) { uses_.emplace(name, 1); }

 private:
  static std::string numbered(const std::string& name, std::size_t number) {
    return name + '_' + std::to_string(number);
  }

  std::unordered_map<std::string, std::size_t> uses_;
};

}  // namespace sidestep::formats
