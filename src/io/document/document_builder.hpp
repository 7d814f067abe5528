// Fills a Document from a parser's events.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/document/document.hpp"

namespace sidestep::formats {

/// Offsets are into the source. Within a map, keys and values are added in turn.
class DocumentBuilder {
 public:
  /// Empties the document.
  explicit DocumentBuilder(Document& document);

  [[nodiscard]] const Source& source() const { return *document_->source_; }
  [[nodiscard]] Loader& loader() const { return *document_->loader_; }
  /// The index that the next value will have.
  [[nodiscard]] std::uint32_t next_index() const { return static_cast<std::uint32_t>(document_->entries_.size()); }
  [[nodiscard]] bool expects_key() const;

  void add_null(std::size_t offset, std::size_t length) { add(offset, Tag::null, length); }
  /// A short unquoted scalar that the source holds verbatim.
  void add_plain(std::size_t offset, std::size_t length) { add(offset, Tag::plain, length); }
  /// Any scalar. Its text is copied unless the source has it at `offset`.
  void add_scalar(std::size_t offset, std::string_view text, bool quoted);
  void add_alias(std::uint32_t index) { add(index, Tag::alias, 0); }
  void add_merge_key(std::size_t offset);

  void open_list(std::size_t offset) { open(offset, Tag::list); }
  void open_map(std::size_t offset) { open(offset, Tag::map); }
  void close();

  /// Throws InputError if `levels` more lists or maps would pass the limit.
  void require_depth(std::size_t levels, std::size_t offset) const;

 private:
  using Tag = Document::Tag;

  struct OpenValue {
    std::uint32_t index = 0;
    /// The count of the enclosing list or map.
    std::uint32_t outer_count = 0;
    /// The index of a `<<` key, or 0.
    std::uint32_t merge_key = 0;
  };

  static std::uint32_t word_of(Tag tag, std::size_t data) {
    return static_cast<std::uint32_t>(data << Document::tag_bits) | static_cast<std::uint32_t>(tag);
  }
  void add(std::size_t offset, Tag tag, std::size_t data) {
    if (document_->entries_.size() == room_) {
      make_room();
    }
    document_->entries_.emplace_back() = {static_cast<std::uint32_t>(offset), word_of(tag, data)};
    ++count_;
  }
  void make_room();
  void charge(std::size_t bytes);
  void open(std::size_t offset, Tag tag);
  void seal(std::uint32_t index);
  void merge_into(const Node& map, const Node& others);
  void refuse_repeated_keys(const Node& map);

  Document* document_;
  std::vector<OpenValue> open_;
  /// The values added so far to the innermost open list or map.
  std::uint32_t count_ = 0;
  /// The entries paid for.
  std::size_t room_ = 0;
  std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};

struct SyntaxError {
  std::size_t offset = 0;
  std::string cause;
};

/// Each returns a fault in the syntax, and throws InputError for any other.
[[nodiscard]] std::optional<SyntaxError> parse_json(DocumentBuilder& builder);
[[nodiscard]] std::optional<SyntaxError> parse_yaml(DocumentBuilder& builder);

}  // namespace sidestep::formats
