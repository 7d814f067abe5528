#include "show/scene/markup.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

namespace sidestep::render {

constexpr char32_t replacement = 0xFFFD;

char32_t take_shown_character(std::string_view& text) {
  rapidjson::MemoryStream stream{text.data(), text.size()};
  unsigned code = 0;
  const bool decoded = rapidjson::UTF8<>::Decode(stream, &code);
  text.remove_prefix(decoded ? stream.Tell() : 1);
  return !decoded || code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0xFFFE || code == 0xFFFF ? replacement
                                                                                                     : code;
}

std::string escaped(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view whole = text;
    const char32_t code = take_shown_character(text);
    if (code == replacement) {
      safe += "\xEF\xBF\xBD";
    } else if (code == '<' || code == '>' || code == '&' || code == '"' || code == '\'') {
      safe += "&#" + std::to_string(code) + ";";
    } else {
      safe += whole.substr(0, whole.size() - text.size());
    }
  }
  return safe;
}

std::string grouped_digits(std::string number) {
  const std::size_t sign = number.starts_with('-') ? 1 : 0;
  for (std::size_t end = std::min(number.find('.'), number.size()); end > sign + 3; end -= 3) {
    number.insert(end - 3, 1, ',');
  }
  return number;
}

std::string grouped(Tick tick) { return tick == forever ? "for ever" : grouped_digits(std::to_string(tick)); }

}  // namespace sidestep::render
