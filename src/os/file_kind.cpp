// The kinds of file that Sidestep writes, told by their content.
#include <algorithm>
#include <array>

#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "os/output_file.hpp"

namespace sidestep::os {
namespace {

using formats::same_word;
using formats::trimmed;

struct KindNames {
  std::string_view name;
  std::array<std::string_view, 3> suffixes{};
};

/// In the order of FileKind.
constexpr auto kind_names = std::to_array<KindNames>({
    {"a web page", {".html", ".htm"}},
    {"an SVG picture", {".svg"}},
    {"a PNG picture", {".png"}},
    {"a scenario", {".yaml", ".yml", ".json"}},
    {"a result", {".json"}},
    {"the outcome of a check", {".json"}},
    {"a contest input", {".in"}},
    {"text"},
    {"something else"},
});

bool begins_with_word(std::string_view text, std::string_view word) {
  return same_word(text.substr(0, word.size()), word);
}

/// By the first element, past any declaration and comments.
FileKind kind_of_markup(std::string_view text) {
  while (text.starts_with("<?") || text.starts_with("<!--")) {
    const std::string_view close = text[1] == '?' ? "?>" : "-->";
    const std::size_t end = text.find(close);
    text = end == std::string_view::npos ? "" : trimmed(text.substr(end + close.size()));
  }
  if (begins_with_word(text, "<!doctype html") || begins_with_word(text, "<html")) {
    return FileKind::html;
  }
  return begins_with_word(text, "<!doctype svg") || text.starts_with("<svg") ? FileKind::svg : FileKind::other;
}

/// Whether YAML or JSON has the key with a value that begins so.
bool has_member(std::string_view text, std::string_view key, std::string_view value) {
  for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    std::string_view rest = text.substr(at + key.size(), 64);
    rest = trimmed(rest.substr(rest.starts_with('"') ? 1 : 0));
    if (rest.starts_with(':') && trimmed(rest.substr(1)).starts_with(value)) {
      return true;
    }
  }
  return false;
}

/// Numbers, and then the rows of a map.
bool is_contest_input(std::string_view text) {
  constexpr std::string_view marks = ".#&XMGZLA";
  const auto is_usual = [](char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z') ||
           std::string_view{".#& \t\r\n"}.find(letter) != std::string_view::npos;
  };
  const std::size_t first_row = text.find_first_not_of("0123456789 \t\r\n");
  return first_row > 0 && first_row != std::string_view::npos && text[first_row - 1] == '\n' &&
         marks.find(text[first_row]) != std::string_view::npos && std::ranges::all_of(text, is_usual);
}

}  // namespace

FileKind kind_of(std::string_view content) {
  std::string_view text = content.substr(0, bytes_that_tell_kind);
  if (text.starts_with("\x89PNG")) {
    return FileKind::png;
  }
  text = trimmed(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  if (text.starts_with('<')) {
    return kind_of_markup(text);
  }
  if (has_member(text, "sidestep", "1")) {
    if (!has_member(text, "\"question", "\"")) {
      return FileKind::scenario;
    }
    return has_member(text, "\"question", "\"check\"") ? FileKind::check : FileKind::result;
  }
  if (is_contest_input(text)) {
    return FileKind::contest_input;
  }
  constexpr std::string_view structure{":{[#\0", 5};
  return text.find_first_of(structure) == std::string_view::npos ? FileKind::words : FileKind::other;
}

bool is_named_for(const std::filesystem::path& file, FileKind kind) {
  const std::string suffix = formats::text_of(file.extension());
  return !suffix.empty() && formats::find_word(suffix, kind_names.at(static_cast<std::size_t>(kind)).suffixes);
}

std::string_view name_of(FileKind kind) { return kind_names.at(static_cast<std::size_t>(kind)).name; }

}  // namespace sidestep::os
