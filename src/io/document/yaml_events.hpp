// libyaml's events, with offsets into the source and within the load's limits.
#pragma once

#include <yaml.h>

#include <cstddef>
#include <exception>
#include <string_view>

#include "io/document/document_builder.hpp"

namespace sidestep::formats {

class YamlEvents {
 public:
  /// The parser never sees `skipped`, a view into `text` that may be empty.
  YamlEvents(std::string_view text, std::string_view skipped, Loader& loader);
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;
  ~YamlEvents();

  /// The next event, which lasts until the next call; null at a fault in the syntax.
  [[nodiscard]] const yaml_event_t* next();
  [[nodiscard]] SyntaxError error();

  /// Costs O(distance from the last mark).
  [[nodiscard]] std::size_t offset_of(const yaml_mark_t& mark);

 private:
  static int read_input(void* self, unsigned char* buffer, std::size_t size, std::size_t* count);
  /// From a position in what the parser sees.
  [[nodiscard]] std::size_t in_source(std::size_t position) const {
    return position <= head_size_ ? position : position + skipped_size_;
  }

  std::string_view text_;
  std::size_t head_size_;
  std::size_t skipped_size_;
  Loader* loader_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  /// Bytes given to the parser, and the memory charged for those given since the last event.
  std::size_t given_ = 0;
  std::size_t charged_ = 0;
  std::exception_ptr interruption_;
  /// A mark counts characters: the last one, and its position in bytes.
  std::size_t character_ = 0;
  std::size_t position_ = 0;
};

}  // namespace sidestep::formats
