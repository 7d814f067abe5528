// The content of one input, and errors that point into it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "sidestep/error.hpp"

namespace sidestep::formats {

/// Whether the first bytes say that text is UTF-8, as opposed to a wider encoding. O(1).
[[nodiscard]] bool begins_as_utf8(std::string_view bytes);

// File names as UTF-8. A path's own conversions use the local code page on Windows.
[[nodiscard]] std::filesystem::path path_of(std::string_view name);
[[nodiscard]] std::string text_of(const std::filesystem::path& file);

/// An InputError whose message begins with a place in a file.
class SourceError : public InputError {
 public:
  struct Parts {
    std::string file;
    /// From 1, and 0 if not known. Columns count characters.
    std::size_t line = 0;
    std::size_t column = 0;
    /// The rest of the message.
    std::string reason;
  };

  SourceError(const std::string& message, Parts parts) : InputError(message), parts_(std::move(parts)) {}
  [[nodiscard]] const Parts& parts() const { return parts_; }

 private:
  Parts parts_;
};

class Source {
 public:
  Source(std::filesystem::path path, std::string content) : path_(std::move(path)), content_(std::move(content)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Bytes as they were read or, after `decode`, text. A zero byte follows the last.
  [[nodiscard]] std::string_view content() const { return content_; }

  /// Makes the content UTF-8 without a byte-order mark or zero bytes, with "\n" for every kind of line end.
  /// Reads UTF-8, UTF-16 and UTF-32, with or without a mark, and throws InputError for anything else.
  void decode();

  /// A file that this one names: relative to its folder, and with Windows separators mended if only that finds it.
  [[nodiscard]] std::filesystem::path beside(std::string_view file) const;

  /// The line, from 1, of an offset in the content or of a view into it. Costs O(offset): call it for messages only.
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;
  [[nodiscard]] std::size_t line_of(std::string_view part) const { return line_at(offset_of(part)); }

  /// "FILE:LINE: cause", or "FILE: cause" for line 0; safe on a terminal.
  [[nodiscard]] std::string message(std::size_t line, std::string_view cause) const;

  /// Throw SourceError with that message.
  [[noreturn]] void fail(std::string_view cause) const { fail(0, cause); }
  [[noreturn]] void fail(std::size_t line, std::string_view cause, std::size_t column = 0) const;
  /// `part` is a view into the content.
  [[noreturn]] void fail_at(std::string_view part, std::string_view cause) const {
    fail_at_offset(offset_of(part), cause);
  }
  [[noreturn]] void fail_at_offset(std::size_t offset, std::string_view cause) const;

 private:
  [[nodiscard]] std::size_t offset_of(std::string_view part) const { return part.data() - content_.data(); }

  std::filesystem::path path_;
  std::string content_;
};

}  // namespace sidestep::formats
