// Lists that are made from other lists, and counts in words.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace sidestep {
inline namespace base {

/// What `convert`, which may be a member, makes of each item, in order.
template <typename Items, typename Convert = std::identity>
[[nodiscard]] auto mapped(const Items& items, const Convert& convert = {}) {
  std::vector<std::decay_t<decltype(std::invoke(convert, *items.begin()))>> all;
  all.reserve(items.size());
  for (const auto& item : items) {
    all.push_back(std::invoke(convert, item));
  }
  return all;
}

/// "1 step", "2 steps".
[[nodiscard]] inline std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace base
}  // namespace sidestep
