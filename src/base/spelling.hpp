// The known word that a misspelt one is likeliest to mean.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

namespace sidestep {
inline namespace base {

[[nodiscard]] constexpr char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// The letters to insert or delete, ignoring case.
[[nodiscard]] inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t changed = diagonal + (ascii_lower(letter) == ascii_lower(b[j - 1]) ? 0 : 2);
      diagonal = row[j];
      row[j] = std::min({changed, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// The fewest edits away, ignoring case. Requires at least one candidate.
[[nodiscard]] inline std::string_view nearest_spelling(std::string_view word,
                                                       std::span<const std::string_view> candidates) {
  constexpr std::size_t longest_compared = 60;
  std::string_view nearest;
  double least = HUGE_VAL;
  word = word.substr(0, longest_compared);
  for (const std::string_view candidate : candidates) {
    const std::string_view head = candidate.substr(0, longest_compared);
    const double share =
        static_cast<double>(edit_distance(word, head)) / static_cast<double>(word.size() + head.size() + 1);
    if (share < least) {
      least = share;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace base
}  // namespace sidestep
