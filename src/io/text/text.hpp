// Small tools for reading users' text and for writing messages about it.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace sidestep::formats {

/// Like std::to_chars without a format.
void append_part(std::string& out, double number);

/// Appends text, a character, or a number in the shortest form that reads back exactly.
template <typename Part>
void append_part(std::string& out, const Part& part) {
  if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr;
    out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
  } else {
    out += part;  // NOLINT(*-array-to-pointer-decay)
  }
}

template <typename... Parts>
void append(std::string& out, const Parts&... parts) {
  (append_part(out, parts), ...);
}

template <typename... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
  std::string out;
  append(out, parts...);
  return out;
}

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

/// Safe on a terminal: controls (newlines too), direction overrides and invalid UTF-8 become \x1b or \u202e.
/// Applying it twice changes nothing more.
[[nodiscard]] std::string printable(std::string_view text);

/// A word that a shell reads back as it is, safe on a terminal.
[[nodiscard]] std::string shell_word(std::string_view word);

/// For a message: printable, in single quotes, and cut short if long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Without white space at either end, or at the end only.
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string_view trimmed_end(std::string_view text);

/// Removes and returns what precedes the first `separator`, which goes too; all of `text` if there is none.
std::string_view take_until(std::string_view& text, char separator);

/// Ignores the case of ASCII letters.
[[nodiscard]] bool same_word(std::string_view a, std::string_view b);

using Words = std::span<const std::string_view>;

template <typename... Literals>
[[nodiscard]] constexpr std::array<std::string_view, sizeof...(Literals)> word_list(const Literals&... words) {
  return {std::string_view{std::data(words)}...};
}

/// The position of `word`, in any letter case.
[[nodiscard]] std::optional<std::size_t> find_word(std::string_view word, Words words);

/// The fewest edits away, ignoring case. Requires at least one candidate.
[[nodiscard]] std::string_view nearest_word(std::string_view word, Words candidates);

/// "a, b or c".
[[nodiscard]] std::string one_of(Words words);

/// The whole text as a whole number: "12", "+12", "1_000", "12.0" or "1e12". Exact; nothing if it does not fit.
[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view text);

/// The whole text as a finite number, whatever the locale.
[[nodiscard]] std::optional<double> to_number(std::string_view text);

}  // namespace sidestep::formats
