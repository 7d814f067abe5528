// One compact, read-only tree for YAML and JSON, whose values know their place in the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/document/loader.hpp"
#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::formats {

class Node;

/// Refuses a repeated key, and nesting or aliases past the limits. Ignores YAML's tags and honours its `<<`.
class Document {
 public:
  /// Parses decoded text as JSON or YAML, whichever it is. `source` and `loader` must outlive the document.
  Document(const Source& source, Loader& loader);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() { loader_->refund(charged_); }

  /// Null if the text holds nothing.
  [[nodiscard]] Node root() const;
  [[nodiscard]] const Source& source() const { return *source_; }

 private:
  friend class Node;
  friend class DocumentBuilder;

  /// Values lie in `entries_` in the order of the text, 8 bytes each. What `data` holds depends on the tag.
  enum class Tag : std::uint8_t {
    null,          ///< The length of its spelling.
    plain,         ///< A scalar without quotes: the length of its text at `offset`.
    quoted,        ///< The same, for one that can only be a string.
    stored_plain,  ///< An index in `strings_`, for text that the source does not hold verbatim.
    stored_quoted,
    alias,  ///< Nothing; `offset` is the index of the value meant.
    list,   ///< Nothing; the next entry has the index past its end and its size.
    map,    ///< The same. Keys and values alternate.
    merge,  ///< A `<<` key, skipped with its value: the members that it brings are at the map's end.
  };
  static constexpr unsigned tag_bits = 4;

  struct Entry {
    std::uint32_t offset;
    std::uint32_t word;

    [[nodiscard]] Tag tag() const { return static_cast<Tag>(word & ((1U << tag_bits) - 1)); }
    [[nodiscard]] std::uint32_t data() const { return word >> tag_bits; }
  };

  /// The index past the value at `index`.
  [[nodiscard]] std::uint32_t after(std::uint32_t index) const {
    const Tag tag = entries_[index].tag();
    return tag == Tag::list || tag == Tag::map ? entries_[index + 1].offset : index + 1;
  }

  const Source* source_;
  Loader* loader_;
  std::vector<Entry> entries_;
  std::deque<std::string> strings_;
  std::size_t charged_ = 0;
};

/// A value in a Document, cheap to copy. Asking for what it is not throws InputError with file, line and path.
/// A scalar has no type until it is read as one, so `no` and `007` are good text.
class Node {
 public:
  class Iterator;
  struct Member;

  [[nodiscard]] bool is_null() const { return tag() == Tag::null; }
  [[nodiscard]] bool is_list() const { return tag() == Tag::list; }
  [[nodiscard]] bool is_map() const { return tag() == Tag::map; }
  [[nodiscard]] bool is_scalar() const { return !is_null() && !is_list() && !is_map(); }
  /// A scalar without quotes that spells a finite number.
  [[nodiscard]] bool is_number() const;

  /// For a YAML value that is empty or unquoted: the comment that follows it on its line, from the `#`. Else empty.
  [[nodiscard]] std::string_view comment() const;

  /// Any scalar as it was spelled. The view lasts as long as the document.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  /// Finite.
  [[nodiscard]] double number() const;
  /// true, yes, on or 1; false, no, off or 0; in any case.
  [[nodiscard]] bool boolean() const;
  /// The position of this word among `words`, in any case.
  [[nodiscard]] std::size_t choice(Words words) const;

  /// A fast way to read most `[x, y]`. Nothing does not mean that it is no such list.
  [[nodiscard]] std::optional<Cell> plain_pair() const;

  /// The items of a list or the members of a map. Null has none. O(1).
  [[nodiscard]] std::size_t size() const;
  /// Iterate over a list; null is an empty one.
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;
  /// Costs O(position).
  [[nodiscard]] Node item(std::size_t position) const;
  /// Requires a list of `least` to `most` items, and otherwise says that `shape`, such as "[x, y]", was expected.
  void expect_items(std::size_t least, std::size_t most, std::string_view shape) const;

  /// The members of a map, in order; null is an empty one.
  [[nodiscard]] std::vector<Member> members() const;
  /// The value of a key, in this letter case or else in any. Nothing if it is absent or null. Costs O(members).
  [[nodiscard]] std::optional<Node> find(std::string_view key) const;
  /// The same for a key that is required. The value may be null.
  [[nodiscard]] Node at(std::string_view key) const;
  /// Whether this is a map with the key, even if its value is null. Never throws.
  [[nodiscard]] bool has(std::string_view key) const { return is_map() && value_of(key).has_value(); }
  /// Refuses any other key, naming the nearest known one, and a key that is repeated in another letter case.
  /// With `free_prefix`, the keys that begin with it are passed over.
  void expect_keys(Words known, std::string_view free_prefix = {}) const;
  void expect_keys(std::initializer_list<std::string_view> known) const { expect_keys({known.begin(), known.size()}); }

  [[nodiscard]] const Source& source() const { return document_->source(); }
  /// The source from where this value begins.
  [[nodiscard]] std::string_view source_text() const { return source().content().substr(entry().offset); }
  /// These cost O(file): call them for messages only.
  [[nodiscard]] std::size_t line() const { return source().line_at(entry().offset); }
  /// "FILE:LINE: hazards[2].route: cause".
  [[nodiscard]] std::string message(std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause) const;
  /// "expected WHAT, but found …".
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  friend class Document;
  friend class DocumentBuilder;
  using Tag = Document::Tag;

  Node(const Document* document, std::uint32_t index) : document_(document), index_(index) {
    if (entry().tag() == Tag::alias) {
      index_ = entry().offset;
    }
  }

  [[nodiscard]] const Document::Entry& entry() const { return document_->entries_[index_]; }
  [[nodiscard]] Tag tag() const { return entry().tag(); }
  [[nodiscard]] std::string_view spelling() const;
  [[nodiscard]] std::optional<Node> value_of(std::string_view key) const;
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::string with_path(std::string_view cause) const;
  /// Calls `visit(key, value)` until it returns false.
  template <typename Visitor>
  void for_each_member(Visitor visit) const {
    if (!is_map() && !is_null()) {
      fail_expecting("keys with values");
    }
    const std::uint32_t end = document_->after(index_);
    for (std::uint32_t key = index_ + 2; key < end;) {
      const std::uint32_t value = document_->after(key);
      if (document_->entries_[key].tag() != Tag::merge && !visit(Node(document_, key), Node(document_, value))) {
        return;
      }
      key = document_->after(value);
    }
  }

  const Document* document_;
  std::uint32_t index_;
};

struct Node::Member {
  Node key;
  Node value;
};

class Node::Iterator {
 public:
  [[nodiscard]] Node operator*() const { return {document_, index_}; }
  Iterator& operator++() {
    index_ = document_->after(index_);
    return *this;
  }
  friend bool operator==(const Iterator&, const Iterator&) = default;

 private:
  friend class Node;
  Iterator(const Document* document, std::uint32_t index) : document_(document), index_(index) {}

  const Document* document_;
  std::uint32_t index_;
};

inline Node Document::root() const { return {this, 0}; }

/// The items of a list, or else the value itself.
[[nodiscard]] inline std::vector<Node> one_or_more(Node value) {
  return value.is_list() ? mapped(value) : std::vector{value};
}

/// Returns what `work` does. An InputError from it, which must name no place, is reported at the node.
template <typename Work>
auto blame(const Node& node, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

}  // namespace sidestep::formats
