#include "io/text/text.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <locale>

#include "base/spelling.hpp"

namespace sidestep::formats {
namespace {

constexpr std::string_view white_space = " \t\r\n\f\v";
constexpr std::size_t longest_quotation = 60;
constexpr std::size_t longest_number = 400;

template <typename Number>
std::optional<Number> whole_text_as(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

#ifndef __cpp_lib_to_chars
/// libc++ reads no floating point with from_chars before its release 20.
template <>
std::optional<double> whole_text_as(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) {
    return std::nullopt;
  }
  const std::string digits(text);
  char* end = nullptr;
  errno = 0;
  const double value = strtod_l(digits.c_str(), &end, locale_t{});
  return *end == '\0' && (errno == 0 || value != 0) ? std::optional{value} : std::nullopt;
}
#endif

/// Moves the decimal point in the digits themselves, since a double would round them.
std::optional<std::int64_t> decimal_to_integer(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  const auto exponent = mark == std::string_view::npos ? 0 : whole_text_as<std::int16_t>(text.substr(mark + 1));
  std::string_view fraction = text.substr(0, mark);
  std::string digits{take_until(fraction, '.')};
  if (!exponent || *exponent > 100) {
    return std::nullopt;
  }
  digits += fraction;
  int shift = *exponent - static_cast<int>(fraction.size());
  if (digits.find_first_of("123456789") == std::string::npos) {
    return 0;
  }
  for (; shift < 0 && digits.ends_with('0'); ++shift) {
    digits.pop_back();
  }
  return shift < 0 ? std::nullopt : whole_text_as<std::int64_t>(digits.append(static_cast<std::size_t>(shift), '0'));
}

}  // namespace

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
  out += fmt::format("\\{}{:0{}x}", digits == 2 ? 'x' : 'u', std::uint32_t{character}, digits);
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto first_byte = static_cast<unsigned char>(text.front());
    const auto character = take_character(text);
    if (!character) {
      append_escape(out, first_byte, 2);
    } else if (is_control(*character)) {
      append_escape(out, *character, *character < 0x80 ? 2 : 4);
    } else {
      append_character(out, *character);
    }
  }
  return out;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte >= 0x80 ||
           std::string_view("+,-./:=@_").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  std::string safe = printable(word);
  if (!safe.empty() && std::ranges::all_of(safe, is_plain)) {
    return safe;
  }
  std::string quoted = "'";
  for (const char byte : safe) {
    quoted += byte == '\'' ? std::string_view("'\\''") : std::string_view(&byte, 1);
  }
  return quoted + "'";
}

std::string in_quotes(std::string_view text) {
  std::string_view rest = text;
  for (std::size_t count = 0; count < longest_quotation && !rest.empty(); ++count) {
    take_character(rest);
  }
  return concat('\'', printable(text.substr(0, text.size() - rest.size())), rest.empty() ? "'" : "...'");
}

std::string_view trimmed_end(std::string_view text) { return text.substr(0, text.find_last_not_of(white_space) + 1); }

std::string_view trimmed(std::string_view text) {
  return trimmed_end(text.substr(std::min(text.find_first_not_of(white_space), text.size())));
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, ascii_lower, ascii_lower);
}

std::optional<std::size_t> find_word(std::string_view word, Words words) {
  const auto found = std::ranges::find_if(words, [&](std::string_view other) { return same_word(word, other); });
  return found == words.end() ? std::nullopt : std::optional<std::size_t>{found - words.begin()};
}

std::string_view nearest_word(std::string_view word, Words candidates) { return nearest_spelling(word, candidates); }

std::string one_of(Words words) {
  std::string out;
  for (std::size_t i = 0; i < words.size(); ++i) {
    append(out, i == 0 ? "" : i + 1 == words.size() ? " or " : ", ", printable(words[i]));
  }
  return out;
}

std::optional<std::int64_t> to_integer(std::string_view text) {
  if (const auto plain = whole_text_as<std::int64_t>(text)) {
    return plain;
  }
  if (text.size() > longest_number || text.starts_with('_') || text.ends_with('_')) {
    return std::nullopt;
  }
  std::string digits{text};
  std::erase(digits, '_');
  return to_number(digits) ? decimal_to_integer(digits) : std::nullopt;
}

#ifdef __cpp_lib_to_chars
void append_part(std::string& out, double number) { append_part<double>(out, number); }
#else
/// libc++'s to_chars brings 120 kB of tables, which the WebAssembly module has no room for.
void append_part(std::string& out, double number) {
  const std::string shortest = fmt::format("{}", number);
  const std::size_t mark = shortest.find('e');
  std::string digits = shortest.substr(0, mark);
  std::erase(digits, '.');
  const std::size_t decimals = number == 0 ? 0 : digits.find_last_not_of('0') - digits.find_first_not_of("-0");
  const std::string scientific = mark == std::string::npos ? fmt::format("{:.{}e}", number, decimals) : shortest;
  const std::string fixed = std::abs(number) >= 1e16 ? fmt::format("{:.0f}", number) : shortest;
  out += fixed.size() <= scientific.size() ? fixed : scientific;
}
#endif

std::optional<double> to_number(std::string_view text) {
  const auto number = whole_text_as<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace sidestep::formats
