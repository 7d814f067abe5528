#include "io/document/yaml_events.hpp"

#include <algorithm>
#include <cstring>
#include <new>

namespace sidestep::formats {
namespace {

/// libyaml doubles its buffer for a long scalar, and clears it.
constexpr std::size_t yaml_memory_per_byte = 2;

std::string_view line_around(std::string_view text, std::size_t offset) {
  text.remove_prefix(text.substr(0, offset).rfind('\n') + 1);
  return take_until(text, '\n');
}

/// libyaml refuses a tab in an indent, even on a line that holds nothing. `copy` is of the first `size` bytes of
/// `text`.
void blank_idle_tabs(std::string_view text, unsigned char* copy, std::size_t size) {
  constexpr std::size_t lookahead = 1024;
  text = text.substr(0, size + lookahead);
  for (std::size_t tab = text.find('\t'); tab < size;) {
    const std::size_t end = std::min(text.find_first_not_of(" \t", tab), text.size());
    if (end == text.size() || text[end] == '\n') {
      std::fill(copy + tab, copy + std::min(end, size), ' ');
    }
    tab = text.find('\t', end);
  }
}

/// The usual reasons, which libyaml's own words do not suggest.
std::string_view yaml_advice(std::string_view text, std::size_t offset, std::size_t context) {
  constexpr std::size_t lookback = 200;
  const std::string_view line = line_around(text, offset);
  const std::string_view context_line = line_around(text, context);
  const std::string_view above{text.data() + offset - std::min(offset, lookback), line.data() + line.size()};
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
    return "; indent with spaces, not tabs";
  }
  if (trimmed(line).starts_with("```")) {
    return "; remove the lines of Markdown's ```";
  }
  if (above.find("\xC2\xA0") != std::string_view::npos) {
    return "; there is a no-break space on or just above this line, where YAML needs an ordinary one";
  }
  for (const std::string_view sign : {"[#", ",#", ", #", ": #"}) {
    if (context_line.find(sign) != std::string_view::npos) {
      return "; YAML takes '#' for the start of a comment, so put a row or name that has one in quotes";
    }
  }
  return "";
}

}  // namespace

YamlEvents::YamlEvents(std::string_view text, std::string_view skipped, Loader& loader)
    : text_(text),
      head_size_(skipped.empty() ? text.size() : static_cast<std::size_t>(skipped.data() - text.data())),
      skipped_size_(skipped.size()),
      loader_(&loader) {
  if (yaml_parser_initialize(&parser_) == 0) {
    throw std::bad_alloc();
  }
  yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
  yaml_parser_set_input(&parser_, read_input, this);
}

YamlEvents::~YamlEvents() {
  loader_->refund(charged_);
  yaml_event_delete(&event_);
  yaml_parser_delete(&parser_);
}

/// No exception may pass through libyaml, which is C.
int YamlEvents::read_input(void* self, unsigned char* buffer, std::size_t size, std::size_t* count) {
  auto& events = *static_cast<YamlEvents*>(self);
  const std::string_view rest = events.given_ < events.head_size_
                                    ? events.text_.substr(events.given_, events.head_size_ - events.given_)
                                    : events.text_.substr(events.given_ + events.skipped_size_);
  *count = std::min(size, rest.size());
  try {
    events.loader_->spend(*count * 2);
    events.loader_->charge(*count * yaml_memory_per_byte);
  } catch (...) {
    events.interruption_ = std::current_exception();
    return 0;
  }
  events.charged_ += *count * yaml_memory_per_byte;
  std::memcpy(buffer, rest.data(), *count);
  blank_idle_tabs(rest, buffer, *count);
  events.given_ += *count;
  return 1;
}

const yaml_event_t* YamlEvents::next() {
  yaml_event_delete(&event_);
  if (charged_ > 0) {
    loader_->refund(std::exchange(charged_, 0));
  }
  if (yaml_parser_parse(&parser_, &event_) != 0) {
    return &event_;
  }
  if (interruption_) {
    std::rethrow_exception(interruption_);
  }
  if (parser_.error == YAML_MEMORY_ERROR) {
    throw std::bad_alloc();
  }
  return nullptr;
}

SyntaxError YamlEvents::error() {
  const std::size_t found =
      parser_.error == YAML_READER_ERROR ? in_source(parser_.problem_offset) : offset_of(parser_.problem_mark);
  const std::size_t offset = std::min(found, trimmed_end(text_).size());
  const std::size_t context = parser_.context == nullptr ? offset : std::min(offset, offset_of(parser_.context_mark));
  std::string cause = concat("this is not valid YAML: ", parser_.problem == nullptr ? "" : parser_.problem);
  if (text_.substr(context, offset - context).find('\n') != std::string_view::npos) {
    const std::string_view before = text_.substr(0, context);
    append(cause, ' ', parser_.context, " that begins on line ", std::count(before.begin(), before.end(), '\n') + 1);
  }
  cause += yaml_advice(text_, offset, context);
  return {offset, cause};
}

std::size_t YamlEvents::offset_of(const yaml_mark_t& mark) {
  const std::size_t size = text_.size() - skipped_size_;
  const auto inside_character = [&] {
    return position_ < size &&
           (static_cast<unsigned char>(text_[position_ < head_size_ ? position_ : position_ + skipped_size_]) &
            0xC0U) == 0x80U;
  };
  for (; character_ < mark.index && position_ < size; ++character_) {
    do {
      ++position_;
    } while (inside_character());
  }
  for (; character_ > mark.index; --character_) {
    do {
      --position_;
    } while (inside_character());
  }
  return in_source(position_);
}

}  // namespace sidestep::formats
