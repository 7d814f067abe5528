#include "io/text/unicode.hpp"

#include <rapidjson/encodings.h>

namespace sidestep::formats {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON's stream interface
struct CharacterInput {
  using Ch = char;
  std::string_view text;
  std::size_t taken = 0;
  char Take() { return taken < text.size() ? text[taken++] : '\0'; }
};

struct CharacterOutput {
  using Ch = char;
  std::string* out;
  void Put(char byte) const { out->push_back(byte); }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  CharacterInput input{text};
  unsigned character = 0;
  const bool valid = rapidjson::UTF8<>::Decode(input, &character);
  text.remove_prefix(valid ? input.taken : 1);
  return valid ? std::optional<char32_t>{character} : std::nullopt;
}

void append_character(std::string& out, char32_t character) {
  CharacterOutput output{&out};
  rapidjson::UTF8<>::Encode(output, character);
}

void append_escape(std::string& out, char32_t character, int digits) {
  constexpr std::string_view hex = "0123456789abcdef";
  out += digits == 2 ? "\\x" : "\\u";
  for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
    out += hex[(character >> static_cast<unsigned>(shift)) & 15U];
  }
}

}  // namespace sidestep::formats
