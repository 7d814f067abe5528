// Reading and writing one character of UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sidestep::formats {

/// Removes the first character of non-empty text. If that is not valid UTF-8, removes one byte and gives nothing.
std::optional<char32_t> take_character(std::string_view& text);

void append_character(std::string& out, char32_t character);

/// Whether a terminal or an editor would act on the character instead of showing it.
[[nodiscard]] constexpr bool is_control(char32_t character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) || (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069) || character == 0xFEFF || character == 0xFFFE ||
         character == 0xFFFF;
}

/// Appends \x1b (two digits) or \u001b (four).
void append_escape(std::string& out, char32_t character, int digits);

}  // namespace sidestep::formats
