#include "io/text/unicode.hpp"

#include <utf8cpp/utf8.h>

namespace sidestep::formats {

std::optional<char32_t> take_character(std::string_view& text) {
  const std::string_view longest = text.substr(0, 4);
  const char* next = text.data();
  const auto character =
      utf8::find_invalid(longest) == 0 ? std::nullopt : std::optional<char32_t>{utf8::unchecked::next(next)};
  text.remove_prefix(character ? static_cast<std::size_t>(next - text.data()) : 1);
  return character;
}

void append_character(std::string& out, char32_t character) { utf8::append(character, out); }

void append_escape(std::string& out, char32_t character, int digits) {
  constexpr std::string_view hex = "0123456789abcdef";
  out += digits == 2 ? "\\x" : "\\u";
  for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
    out += hex[(character >> static_cast<unsigned>(shift)) & 15U];
  }
}

}  // namespace sidestep::formats
