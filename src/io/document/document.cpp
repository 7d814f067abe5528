#include "io/document/document.hpp"

#include <algorithm>

namespace sidestep::formats {
namespace {

std::string description_of(const Node& node) {
  if (node.is_list()) {
    return node.size() == 0 ? "an empty list" : concat("a list of ", node.size());
  }
  if (node.is_map()) {
    return "keys with values";
  }
  if (node.is_scalar()) {
    return in_quotes(node.text());
  }
  const std::string_view comment = node.comment();
  return comment.empty() ? "nothing"
                         : concat("nothing: YAML takes ", in_quotes(comment), " for a comment, so put it in quotes");
}

}  // namespace

std::string_view Node::spelling() const {
  if (tag() == Tag::stored_plain || tag() == Tag::stored_quoted) {
    return document_->strings_[entry().data()];
  }
  return tag() == Tag::merge ? "<<" : source_text().substr(0, entry().data());
}

bool Node::is_number() const {
  return (tag() == Tag::plain || tag() == Tag::stored_plain) && (to_integer(spelling()) || to_number(spelling()));
}

std::string_view Node::comment() const {
  if (tag() != Tag::plain && tag() != Tag::null) {
    return {};
  }
  std::string_view rest = source_text().substr(entry().data());
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  return rest.starts_with('#') ? take_until(rest, '\n') : std::string_view{};
}

std::string_view Node::text() const {
  if (is_list() || is_map() || (is_null() && entry().data() == 0)) {
    fail_expecting("text");
  }
  return spelling();
}

std::int64_t Node::integer() const {
  if (is_scalar()) {
    if (const auto value = to_integer(spelling())) {
      return *value;
    }
    if (std::abs(to_number(spelling()).value_or(0)) > 9e18) {
      fail(concat(in_quotes(spelling()), " is over the limit of 64 bits on whole numbers"));
    }
  }
  fail_expecting("a whole number");
}

std::int64_t Node::integer(std::int64_t least, std::int64_t most) const {
  const std::int64_t value = integer();
  if (value < least) {
    fail(least == 0 ? concat("must not be negative, but is ", value)
                    : concat("must be at least ", least, ", but is ", value));
  }
  if (value > most) {
    fail(concat(value, " is over the limit of ", most));
  }
  return value;
}

double Node::number() const {
  const auto value = is_scalar() ? to_number(spelling()) : std::nullopt;
  if (!value) {
    fail_expecting("a number");
  }
  return *value;
}

bool Node::boolean() const {
  static constexpr auto words = word_list("false", "true", "no", "yes", "off", "on", "0", "1");
  const auto position = is_scalar() ? find_word(spelling(), words) : std::nullopt;
  if (!position) {
    fail_expecting("true or false");
  }
  return *position % 2 == 1;
}

std::size_t Node::choice(Words words) const {
  const auto position = is_scalar() ? find_word(trimmed(spelling()), words) : std::nullopt;
  if (!position) {
    fail_expecting(one_of(words));
  }
  return *position;
}

std::optional<Cell> Node::plain_pair() const {
  const auto read = [&](std::uint32_t index, int& value) {
    const Document::Entry item = document_->entries_[index];
    const char* first = source().content().data() + (item.tag() == Tag::plain ? item.offset : 0);
    return item.tag() == Tag::plain &&
           std::from_chars(first, first + item.data(), value) == std::from_chars_result{first + item.data(), {}};
  };
  Cell cell;
  const bool is_pair = is_list() && document_->after(index_) == index_ + 4;
  return is_pair && read(index_ + 2, cell.x) && read(index_ + 3, cell.y) ? std::optional{cell} : std::nullopt;
}

std::size_t Node::size() const {
  if (is_scalar()) {
    fail_expecting("a list");
  }
  return is_null() ? 0 : document_->entries_[index_ + 1].word;
}

Node::Iterator Node::begin() const {
  if (tag() == Tag::list) {
    return {document_, index_ + 2};
  }
  if (!is_null()) {
    fail_expecting("a list");
  }
  return end();
}

Node::Iterator Node::end() const { return {document_, document_->after(index_)}; }

Node Node::item(std::size_t position) const {
  Iterator at = begin();
  if (position >= size()) {
    fail_expecting(concat("a list of at least ", position + 1));
  }
  for (; position > 0; --position) {
    ++at;
  }
  return *at;
}

void Node::expect_items(std::size_t least, std::size_t most, std::string_view shape) const {
  if (!is_list() || size() < least || size() > most) {
    fail_expecting(shape);
  }
}

std::vector<Node::Member> Node::members() const {
  std::vector<Member> all;
  for_each_member([&](const Node& key, const Node& value) {
    all.push_back({key, value});
    return true;
  });
  return all;
}

std::optional<Node> Node::value_of(std::string_view key) const {
  std::optional<Node> found;
  for_each_member([&](const Node& name, const Node& value) {
    const std::string_view spelled = name.spelling();
    if (spelled.size() == key.size() && (spelled == key || (!found && same_word(spelled, key)))) {
      found = value;
    }
    return spelled != key;
  });
  return found;
}

std::optional<Node> Node::find(std::string_view key) const {
  const auto value = value_of(key);
  return value && !value->is_null() ? value : std::nullopt;
}

Node Node::at(std::string_view key) const {
  const auto value = value_of(key);
  if (!value) {
    fail(concat("the key ", in_quotes(key), " is missing"));
  }
  return *value;
}

void Node::expect_keys(Words known, std::string_view free_prefix) const {
  std::vector<bool> seen(known.size());
  for_each_member([&](const Node& key, const Node&) {
    const std::string_view name = key.spelling();
    if (!free_prefix.empty() && same_word(name.substr(0, free_prefix.size()), free_prefix)) {
      return true;
    }
    const auto position = find_word(name, known);
    if (!position) {
      if (name.find("\xC2\xA0") != std::string_view::npos) {
        key.fail(concat("the key ", in_quotes(name), " holds a no-break space, where YAML needs an ordinary one"));
      }
      const bool lacks_space = name.find(':') != std::string_view::npos;
      key.fail(concat("unknown key ", in_quotes(name), "; ",
                      lacks_space ? "YAML needs a space after the colon"
                                  : concat("did you mean ", in_quotes(nearest_word(name, known)), '?')));
    }
    if (seen[*position]) {
      key.fail(concat("the key ", in_quotes(name), " is repeated in another letter case"));
    }
    seen[*position] = true;
    return true;
  });
}

/// Descends from the root to where this value was written. A key has the path of its map.
std::string Node::path() const {
  std::string path;
  std::uint32_t at = 0;
  while (at != index_) {
    std::uint32_t previous = at;
    std::uint32_t child = at + 2;
    std::size_t position = 0;
    for (; document_->after(child) <= index_; ++position) {
      previous = std::exchange(child, document_->after(child));
    }
    if (Node(document_, at).is_list()) {
      append(path, '[', position, ']');
    } else if (position % 2 == 1) {
      append(path, path.empty() ? "" : ".", Node(document_, previous).spelling().substr(0, 60));
    }
    at = child;
  }
  return path;
}

std::string Node::with_path(std::string_view cause) const {
  const std::string place = path();
  return concat(place, place.empty() ? "" : ": ", cause);
}

std::string Node::message(std::string_view cause) const { return source().message(line(), with_path(cause)); }

void Node::fail(std::string_view cause) const { source().fail_at(source_text(), with_path(cause)); }

void Node::fail_expecting(std::string_view what) const {
  fail(concat("expected ", what, ", but found ", description_of(*this)));
}

}  // namespace sidestep::formats
