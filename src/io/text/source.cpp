#include "io/text/source.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <cstring>

#include "io/text/text.hpp"
#include "io/text/unicode.hpp"

namespace sidestep::formats {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

constexpr std::size_t ascii_block = 256;

using TextStream = rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>;

/// With no zero byte. Without a branch, so that the compiler makes vector code of it.
bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) {
    bits |= static_cast<unsigned char>(byte | (byte - 1));
  }
  return bits < 0x80;
}

void unify_line_ends(std::string& text) {
  std::size_t from = text.find('\r');
  if (from == std::string::npos) {
    return;
  }
  std::size_t to = from;
  while (from < text.size()) {
    // "\r\r\n" is what a text-mode stream on Windows makes of "\r\n".
    const std::string_view rest = std::string_view{text}.substr(from);
    from += rest.starts_with("\r\r\n") ? 3 : 1 + static_cast<std::size_t>(rest.starts_with("\r\n"));
    text[to++] = '\n';
    const std::size_t size = std::min(text.find('\r', from), text.size()) - from;
    std::memmove(&text[to], &text[from], size);
    from += size;
    to += size;
  }
  text.resize(to);
}

}  // namespace

bool begins_as_utf8(std::string_view bytes) {
  rapidjson::MemoryStream memory(bytes.data(), bytes.size());
  return TextStream(memory).GetType() == rapidjson::kUTF8;
}

void Source::decode() {
  if (!is_ascii(content_)) {
    transcode();
  }
  std::size_t marks = 0;
  while (content().substr(marks).starts_with(utf8_mark)) {
    marks += utf8_mark.size();
  }
  content_.erase(0, marks);
  if (content_.ends_with('\x1A')) {
    content_.pop_back();  // The end-of-file mark of DOS.
  }
  unify_line_ends(content_);
}

void Source::transcode() {
  const std::string bytes = std::exchange(content_, {});
  rapidjson::MemoryStream memory(bytes.data(), bytes.size());
  TextStream input(memory);
  const std::size_t unit = 1U << ((input.GetType() + 1U) / 2);
  const auto refuse = [&](std::string_view cause) {
    unify_line_ends(content_);
    fail(line_at(content_.size()), cause);
  };
  const std::string broken = concat("the UTF-", 8 * unit, " text has a broken character");
  content_.reserve(bytes.size() / unit);
  // The stream reads one unit ahead, and gives zeros at the end.
  while (input.Peek() != 0) {
    if (const std::string_view ahead = std::string_view{bytes}.substr(input.Tell() - 1, ascii_block);
        unit == 1 && ahead.size() == ascii_block && is_ascii(ahead)) {
      content_ += ahead;  // One accent must not slow a large map down.
      memory.src_ += ascii_block - 1;
      input.Take();
      continue;
    }
    const auto first_byte = static_cast<char>(input.Peek());
    unsigned character = 0;
    if (!rapidjson::AutoUTF<unsigned>::Decode(input, &character) || (character >= 0xD800 && character <= 0xDFFF)) {
      refuse(unit > 1 ? broken
                      : concat("the byte ", printable({&first_byte, 1}), " is not UTF-8; save the file as UTF-8"));
    }
    append_character(content_, character);
  }
  if (input.Tell() < bytes.size() || bytes.ends_with(std::string(unit, '\0'))) {
    refuse("this is not a text file: it holds a zero byte; if it is text, save it as UTF-8");
  }
  if (bytes.size() % unit != 0) {
    refuse(broken);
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
  std::replace(name.begin(), name.end(), '\\', '/');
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

std::size_t Source::line_of(std::string_view part) const {
  return line_at(static_cast<std::size_t>(part.data() - content_.data()));
}

std::string Source::message(std::size_t line, std::string_view cause) const {
  return printable(concat(text_of(path_), line == 0 ? "" : concat(':', line), ": ", cause));
}

void Source::fail(std::size_t line, std::string_view cause) const { fail(line, 0, cause); }

void Source::fail_at(std::string_view part, std::string_view cause) const {
  fail_at_offset(static_cast<std::size_t>(part.data() - content_.data()), cause);
}

void Source::fail_at_offset(std::size_t offset, std::string_view cause) const {
  std::string_view before = content().substr(0, offset);
  before.remove_prefix(before.rfind('\n') + 1);
  const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  fail(line_at(offset), 1 + std::count_if(before.begin(), before.end(), begins_character), cause);
}

void Source::fail(std::size_t line, std::size_t column, std::string_view cause) const {
  throw SourceError(message(line, cause), {printable(text_of(path_)), line, column, printable(cause)});
}

}  // namespace sidestep::formats
