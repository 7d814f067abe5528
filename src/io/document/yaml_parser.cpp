// From YAML's events to a Document: anchors, aliases, nulls, and the rows of a map.
#include <algorithm>
#include <unordered_map>

#include "io/document/document_builder.hpp"
#include "io/document/limits.hpp"
#include "io/document/yaml_events.hpp"
#include "io/document/yaml_rows.hpp"

namespace sidestep::formats {
namespace {

constexpr std::size_t text_bytes_per_value = 16;
constexpr std::size_t bytes_per_anchor = 128;

std::string_view yaml_text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

bool spells_null(std::string_view text) {
  return text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL";
}

class YamlParser {
 public:
  YamlParser(DocumentBuilder& builder, std::optional<YamlRows> rows)
      : builder_(&builder),
        rows_(std::move(rows)),
        events_(builder.source().content(), rows_ ? rows_->value : std::string_view{}, builder.loader()) {}

  std::optional<SyntaxError> parse() {
    while (const yaml_event_t* event = events_.next()) {
      if (event->type == YAML_STREAM_END_EVENT) {
        finish();
        return std::nullopt;
      }
      take(*event, events_.offset_of(event->start_mark));
    }
    return events_.error();
  }

 private:
  /// What a value would amount to with its aliases written out.
  struct Extent {
    std::string anchor;
    std::uint32_t index = 0;
    std::size_t values = 1;
    std::size_t depth = 0;
  };

  [[noreturn]] void fail(std::size_t offset, std::string_view cause) const {
    builder_->source().fail_at_offset(offset, cause);
  }

  void take(const yaml_event_t& event, std::size_t offset) {
    switch (event.type) {
      case YAML_SCALAR_EVENT:
        take_scalar(event, offset);
        break;
      case YAML_ALIAS_EVENT:
        take_alias(yaml_text(event.data.alias.anchor), offset);
        break;
      case YAML_SEQUENCE_START_EVENT:
        open_.push_back(begin_value(event.data.sequence_start.anchor, offset));
        builder_->open_list(offset);
        break;
      case YAML_MAPPING_START_EVENT:
        open_.push_back(begin_value(event.data.mapping_start.anchor, offset));
        builder_->open_map(offset);
        break;
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT:
        close();
        break;
      default:
        break;
    }
  }

  Extent begin_value(const yaml_char_t* anchor, std::size_t offset) {
    if (open_.empty() && builder_->next_index() > 0) {
      fail(offset, "a second YAML document begins here, but a file holds only one");
    }
    return {.anchor = std::string{yaml_text(anchor)}, .index = builder_->next_index()};
  }

  void end_value(const Extent& value) {
    if (!open_.empty()) {
      open_.back().values += value.values;
      open_.back().depth = std::max(open_.back().depth, value.depth);
    }
    if (!value.anchor.empty()) {
      builder_->loader().charge(bytes_per_anchor + 2 * value.anchor.size());
      anchors_[value.anchor] = value;
    }
  }

  void close() {
    builder_->close();
    Extent value = std::move(open_.back());
    open_.pop_back();
    ++value.depth;
    end_value(value);
  }

  void take_scalar(const yaml_event_t& event, std::size_t offset) {
    const auto& scalar = event.data.scalar;
    const std::string_view text{reinterpret_cast<const char*>(scalar.value), scalar.length};
    const bool plain = scalar.style == YAML_PLAIN_SCALAR_STYLE && yaml_text(scalar.tag) != YAML_STR_TAG;
    if (plain && text.empty() && open_.empty()) {
      return;  // An empty document.
    }
    Extent value = begin_value(scalar.anchor, offset);
    value.values += text.size() / text_bytes_per_value;
    if (scalar.anchor != nullptr || scalar.tag != nullptr) {
      const std::size_t end = events_.offset_of(event.end_mark);
      offset = plain ? end - std::min(end - offset, text.size()) : offset;
    }
    const std::string_view source = builder_->source().content().substr(offset);
    if (rows_ && text.empty() && source.data() == rows_->value.data()) {
      take_rows();
    } else if (plain && spells_null(text)) {
      builder_->add_null(offset, text.size());
    } else if (plain && text == "<<" && value.anchor.empty() && builder_->expects_key()) {
      builder_->add_merge_key(offset);
    } else {
      builder_->add_scalar(offset + (source.starts_with('"') || source.starts_with('\'') ? 1 : 0), text, !plain);
    }
    end_value(value);
  }

  void take_rows() {
    const char* content = builder_->source().content().data();
    builder_->open_list(static_cast<std::size_t>(rows_->value.data() - content));
    for (const std::string_view row : rows_->rows) {
      builder_->add_scalar(static_cast<std::size_t>(row.data() - content), row, true);
    }
    builder_->close();
    rows_.reset();
  }

  void take_alias(std::string_view name, std::size_t offset) {
    const auto anchor = anchors_.find(std::string{name});
    if (anchor == anchors_.end() || open_.empty()) {
      fail(offset, concat("the alias ", in_quotes(concat('*', name)),
                          " follows no finished anchor; put text that begins with '*' in quotes"));
    }
    const Extent& value = anchor->second;
    aliased_values_ += value.values;
    if (aliased_values_ > limits::alias_values) {
      fail(offset, concat("the aliases stand for more than the limit of ", limits::alias_values, " values"));
    }
    builder_->require_depth(value.depth, offset);
    builder_->add_alias(value.index);
    end_value({.anchor = {}, .index = value.index, .values = value.values, .depth = value.depth});
  }

  void finish() {
    if (rows_) {
      builder_->source().fail_at(rows_->value, "'map:' here is inside another value: a quote or bracket above is open");
    }
    if (builder_->next_index() == 0) {
      builder_->add_null(0, 0);
    }
  }

  DocumentBuilder* builder_;
  std::optional<YamlRows> rows_;
  YamlEvents events_;
  std::vector<Extent> open_;
  std::unordered_map<std::string, Extent> anchors_;
  std::size_t aliased_values_ = 0;
};

}  // namespace

std::optional<SyntaxError> parse_yaml(DocumentBuilder& builder) {
  for (const auto& [key, limit] : {std::pair{"hazards", limits::hazards},
                                   {"agents", limits::agents},
                                   {"terrain", limits::terrain},
                                   {"links", limits::links},
                                   {"gates", limits::gates}}) {
    limit_yaml_list(builder.source(), key, limit, builder.loader());
  }
  return YamlParser(builder, find_yaml_rows(builder.source(), builder.loader())).parse();
}

}  // namespace sidestep::formats
