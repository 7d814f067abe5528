#include "io/document/document_builder.hpp"

#include <algorithm>
#include <set>

#include "io/document/limits.hpp"
#include "os/pages.hpp"

namespace sidestep::formats {
namespace {

constexpr std::size_t entries_between_charges = 4096;
constexpr std::size_t longest_verbatim_text = (std::size_t{1} << 28U) - 1;
/// Past this size, text that fails as JSON is not tried as YAML, which is ten times slower.
constexpr std::size_t largest_doubtful_json = std::size_t{1} << 20U;

bool begins_like_json(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('{')) {
    text = trimmed(text.substr(1));
    return text.empty() || text.starts_with('"') || text.starts_with('}') || text.starts_with('/');
  }
  return text.starts_with('[') || text.starts_with("//") || text.starts_with("/*");
}

}  // namespace

Document::Document(const Source& source, Loader& loader) : source_(&source), loader_(&loader) {
  const auto parse_with = [this](auto parser) {
    DocumentBuilder builder(*this);
    return parser(builder);
  };
  const bool json = begins_like_json(source.content());
  const auto error = json ? parse_with(parse_json) : parse_with(parse_yaml);
  // YAML's flow style can begin like JSON.
  const bool may_be_yaml = json && source.content().size() <= largest_doubtful_json &&
                           !same_word(text_of(source.path().extension()), ".json");
  if (error && (!may_be_yaml || parse_with(parse_yaml))) {
    source.fail_at_offset(error->offset, error->cause);
  }
}

DocumentBuilder::DocumentBuilder(Document& document) : document_(&document) {
  document.entries_.clear();
  document.strings_.clear();
  loader().refund(std::exchange(document.charged_, 0));
}

bool DocumentBuilder::expects_key() const {
  return !open_.empty() && document_->entries_[open_.back().index].tag() == Tag::map && count_ % 2 == 0;
}

void DocumentBuilder::charge(std::size_t bytes) {
  loader().charge(bytes);
  document_->charged_ += bytes;
}

/// Memory is paid for as it is filled; what is only reserved costs nothing.
void DocumentBuilder::make_room() {
  constexpr std::size_t entry_bytes = sizeof(Document::Entry);
  constexpr std::size_t most_reserved_at_first = std::size_t{8} << 20U;
  auto& entries = document_->entries_;
  const std::size_t guess = std::min(source().content().size() / 4 + 16, most_reserved_at_first);
  const std::size_t more = std::min(guess, entries_between_charges);
  charge(more * entry_bytes);
  loader().spend(more);
  room_ += more;
  if (room_ > entries.capacity()) {
    loader().charge(entries.size() * entry_bytes);
    entries.reserve(std::max(guess, 2 * room_));
    loader().refund(entries.size() * entry_bytes);
    os::prefer_huge_pages(entries.data(), entries.capacity() * entry_bytes);
  }
}

void DocumentBuilder::add_scalar(std::size_t offset, std::string_view text, bool quoted) {
  loader().spend(1 + text.size() / 64);
  const std::string_view there = source().content().substr(offset, text.size());
  if (text.size() <= longest_verbatim_text && (there.data() == text.data() || there == text)) {
    add(offset, quoted ? Tag::quoted : Tag::plain, text.size());
    return;
  }
  charge(sizeof(std::string) + text.size());
  add(offset, quoted ? Tag::stored_quoted : Tag::stored_plain, document_->strings_.size());
  document_->strings_.emplace_back(text);
}

void DocumentBuilder::add_merge_key(std::size_t offset) {
  if (open_.back().merge_key != 0) {
    source().fail_at_offset(offset, "the key '<<' is repeated; merge several mappings with <<: [*a, *b]");
  }
  open_.back().merge_key = next_index();
  add(offset, Tag::merge, 0);
}

void DocumentBuilder::require_depth(std::size_t levels, std::size_t offset) const {
  if (open_.size() + levels > limits::nesting) {
    source().fail_at_offset(offset, concat("the nesting is deeper than the limit of ", limits::nesting));
  }
}

void DocumentBuilder::open(std::size_t offset, Tag tag) {
  require_depth(1, offset);
  open_.push_back({.index = next_index(), .outer_count = count_ + 1});
  add(offset, tag, 0);
  add(0, Tag::null, 0);
  count_ = 0;
}

void DocumentBuilder::seal(std::uint32_t index) {
  auto& entries = document_->entries_;
  entries[index + 1] = {next_index(), entries[index].tag() == Tag::map ? count_ / 2 : count_};
}

void DocumentBuilder::close() {
  const OpenValue value = open_.back();
  seal(value.index);
  const Node node(document_, value.index);
  if (node.is_map()) {
    refuse_repeated_keys(node);
  }
  if (value.merge_key != 0) {
    merge_into(node, Node(document_, value.merge_key + 1));
    count_ -= 2;
    seal(value.index);
  }
  count_ = value.outer_count;
  open_.pop_back();
}

void DocumentBuilder::refuse_repeated_keys(const Node& map) {
  keys_.clear();
  map.for_each_member([&](const Node& key, const Node&) {
    if (key.is_list() || key.is_map()) {
      source().fail_at(key.source_text(), "a key must be text, not a list or a mapping");
    }
    keys_.emplace_back(key.spelling(), key.index_);
    return true;
  });
  std::ranges::sort(keys_, [&](const auto& a, const auto& b) {
    loader().spend(2);
    return a < b;
  });
  const auto first = std::ranges::adjacent_find(keys_, [](const auto& a, const auto& b) { return a.first == b.first; });
  if (first != keys_.end()) {
    source().fail_at(Node(document_, std::next(first)->second).source_text(),
                     concat("the key ", in_quotes(first->first), " is repeated; it is first on line ",
                            Node(document_, first->second).line()));
  }
}

/// The map's own keys win, then those of the earlier mappings.
void DocumentBuilder::merge_into(const Node& map, const Node& others) {
  std::set<std::string_view> keys;
  for (const auto& [key, index] : keys_) {
    keys.insert(key);
  }
  for (const Node& other : one_or_more(others)) {
    if (!other.is_map()) {
      source().fail(map.line(), "'<<' needs a mapping or a list of mappings");
    }
    other.for_each_member([&](const Node& key, const Node& value) {
      loader().spend(10);
      if (keys.insert(key.spelling()).second) {
        add_alias(key.index_);
        add_alias(value.index_);
      }
      return true;
    });
  }
}

}  // namespace sidestep::formats
