#include "io/text/source.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <numeric>
#include <ranges>

#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

/// By the byte-order mark or, as YAML and JSON specify, by the zero bytes of the first characters.
rapidjson::UTFType encoding_of(std::string_view bytes) {
  rapidjson::MemoryStream memory(bytes.data(), bytes.size());
  return rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(memory).GetType();
}

/// Appends UTF-16 or UTF-32 as UTF-8. Returns false at a broken character.
bool append_wide(std::string& out, std::string_view bytes, std::size_t width, bool big_endian) {
  const auto units =
      std::views::iota(std::size_t{0}, bytes.size() / width) | std::views::transform([=](std::size_t i) {
        char32_t unit = 0;
        for (std::size_t k = 0; k < width; ++k) {
          unit = unit << 8U | static_cast<unsigned char>(bytes[i * width + (big_endian ? k : width - 1 - k)]);
        }
        return unit;
      });
  try {
    width == 2 ? utf8::utf16to8(units.begin(), units.end(), std::back_inserter(out))
               : utf8::utf32to8(units.begin(), units.end(), std::back_inserter(out));
  } catch (const utf8::exception&) {
    return false;
  }
  return bytes.size() % width == 0;
}

/// Without a branch, so that a large map is passed far sooner than it could be validated.
bool is_ascii(std::string_view text) {
  return std::accumulate(text.begin(), text.end(), std::uint8_t{0}, std::bit_or<std::uint8_t>{}) < 0x80;
}

void unify_line_ends(std::string& text) {
  std::size_t size = std::min(text.find('\r'), text.size());
  for (std::size_t at = size; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') {
      text[size++] = text[at] == '\r' ? '\n' : text[at];
    }
  }
  text.resize(size);
}

}  // namespace

bool begins_as_utf8(std::string_view bytes) { return encoding_of(bytes) == rapidjson::kUTF8; }

void Source::decode() {
  const rapidjson::UTFType encoding = encoding_of(content_);
  const std::size_t width = encoding >= rapidjson::kUTF32LE ? 4 : 2;
  const bool big_endian = encoding == rapidjson::kUTF16BE || encoding == rapidjson::kUTF32BE;
  const bool is_whole =
      encoding == rapidjson::kUTF8 || append_wide(content_, std::exchange(content_, {}), width, big_endian);
  content_.erase(0, content_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  content_.resize(content_.size() - (content_.ends_with('\x1A') ? 1 : 0));  // DOS ends a file so.
  unify_line_ends(content_);
  const std::string_view text = content().substr(0, content_.find('\0'));
  if (const std::size_t bad = is_ascii(text) ? text.size() : utf8::find_invalid(text); bad < text.size()) {
    fail(line_at(bad), concat("the byte ", printable(text.substr(bad, 1)), " is not UTF-8; save the file as UTF-8"));
  }
  if (text.size() < content_.size()) {
    fail(line_at(text.size()), "this is not a text file: it holds a zero byte; if it is text, save it as UTF-8");
  }
  if (!is_whole) {
    fail(line_at(text.size()), concat("the UTF-", 8 * width, " text has a broken character"));
  }
}

std::filesystem::path path_of(std::string_view name) { return std::u8string(name.begin(), name.end()); }

std::string text_of(const std::filesystem::path& file) {
  const std::u8string name = file.u8string();
  return {name.begin(), name.end()};
}

std::filesystem::path Source::beside(std::string_view file) const {
  std::string name{file};
  if (name.find('\0') != std::string::npos) {
    fail(concat("the file name ", in_quotes(name), " holds a zero byte"));
  }
  // A bare "-" would be standard input.
  const std::filesystem::path folder = name == "-" && !path_.has_parent_path() ? "." : path_.parent_path();
  const std::filesystem::path as_written = folder / path_of(name);
  std::ranges::replace(name, '\\', '/');
  std::error_code ignored;
  return !exists(as_written, ignored) && exists(folder / path_of(name), ignored) ? folder / path_of(name) : as_written;
}

std::size_t Source::line_at(std::size_t offset) const {
  const std::string_view before = content().substr(0, offset);
  std::size_t line = 1;
  for (std::size_t at = before.find('\n'); at != std::string_view::npos; at = before.find('\n', at + 1)) {
    ++line;
  }
  return line;
}

std::string Source::message(std::size_t line, std::string_view cause) const {
  return printable(concat(text_of(path_), line == 0 ? "" : concat(':', line), ": ", cause));
}

void Source::fail_at_offset(std::size_t offset, std::string_view cause) const {
  std::string_view before = content().substr(0, offset);
  before.remove_prefix(before.rfind('\n') + 1);
  const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  fail(line_at(offset), cause, 1 + std::ranges::count_if(before, begins_character));
}

void Source::fail(std::size_t line, std::string_view cause, std::size_t column) const {
  throw SourceError(message(line, cause), {printable(text_of(path_)), line, column, printable(cause)});
}

}  // namespace sidestep::formats
