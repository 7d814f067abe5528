#include "io/schema/flow_writer.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

/// YAML allows 1024 characters for a key that has no `?` before it, and an escape takes six.
constexpr std::size_t longest_simple_key = 150;

/// Whether every YAML reader takes the text for a string without quotes.
bool is_bare_word(std::string_view text) {
  static constexpr auto special = word_list("null", "true", "false", "yes", "no", "on", "off", "y", "n");
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  const auto is_inner = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '-'; };
  return !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, is_inner) && !find_word(text, special);
}

}  // namespace

void FlowWriter::key(std::string_view name, std::string_view indent) {
  const bool marked = !is_json() && name.size() > longest_simple_key;
  if (marked) {
    begin_value();
    raw("? ");
  }
  value(name);
  raw(marked ? concat('\n', indent, ": ") : ": ");
}

void FlowWriter::value(std::string_view text) {
  if (!is_json() && is_bare_word(text)) {
    word(text);
    return;
  }
  word('"');
  while (!text.empty()) {
    const char32_t character = take_character(text).value_or(U'\uFFFD');
    if (is_control(character)) {
      append_escape(out_, character, 4);
    } else {
      out_ += character == U'"' || character == U'\\' ? "\\" : "";
      append_character(out_, character);
    }
  }
  out_ += '"';
}

void FlowWriter::value(double number) {
  if (!std::isfinite(number)) {
    null();
    return;
  }
  std::string digits = concat(number);
  if (const std::size_t mark = digits.find('e'); mark != std::string::npos && digits.find('.') == std::string::npos) {
    digits.insert(mark, ".0");  // YAML 1.1 takes 1e-05 for a string.
  }
  word(digits);
}

void FlowWriter::value(Rect rect) {
  if (rect.width == 1 && rect.height == 1) {
    numbers(rect.x, rect.y);
    return;
  }
  open('{');
  key("rect");
  numbers(rect.x, rect.y, rect.width, rect.height);
  close('}');
}

void FlowWriter::value(const std::map<std::string, std::int64_t>& counts) {
  open('{');
  for (const auto& [name, count] : counts) {
    member(name, count);
  }
  close('}');
}

}  // namespace sidestep::formats
