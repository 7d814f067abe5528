// Windows passes a program one string, which the program splits into words again.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sidestep::os {

/// Quoted so that the C library's splitting gives back the same word.
[[nodiscard]] inline std::string quoted_word(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"*?") == std::string_view::npos) {
    return std::string(word);
  }
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    // Backslashes are special only before a quotation mark.
    text.append(letter == '"' ? backslashes + 1 : 0, '\\').push_back(letter);
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\') + '"';
}

[[nodiscard]] inline std::string command_line(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line.append(line.empty() ? "" : " ").append(quoted_word(word));
  }
  return line;
}

}  // namespace sidestep::os
