#include "io/document/yaml_rows.hpp"

#include <algorithm>

#include "io/document/limits.hpp"
#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

/// Far faster than find_first_of on a long row.
bool holds_any(std::string_view text, std::string_view letters) {
  return std::ranges::any_of(letters, [&](char c) { return text.find(c) != std::string_view::npos; });
}

struct YamlLine {
  std::size_t indent = 0;
  /// Without white space at either end; never empty.
  std::string_view text;

  [[nodiscard]] bool is_item() const { return text == "-" || text.starts_with("- ") || text.starts_with("-\t"); }
  /// A comment that could not be a row.
  [[nodiscard]] bool is_remark() const { return text.starts_with('#') && holds_any(text, " \t"); }
};

/// Steps through the lines that are not blank.
class YamlLines {
 public:
  YamlLines(std::string_view text, Loader& loader) : rest_(text), loader_(&loader) {}

  std::optional<YamlLine> next() {
    while (!rest_.empty()) {
      const std::string_view line = take_until(rest_, '\n');
      loader_->spend(2 + line.size() / 256);
      if (const std::string_view text = trimmed(line); !text.empty()) {
        return YamlLine{static_cast<std::size_t>(text.data() - line.data()), text};
      }
    }
    return std::nullopt;
  }

  /// Moves past a top-level key's line, and gives its indent and what follows the colon, which may be empty.
  std::optional<YamlLine> seek(std::string_view key) {
    std::optional<std::size_t> top;
    while (auto line = next()) {
      if (line->text.starts_with('#') || line->text.starts_with('%') || line->text.starts_with("---")) {
        continue;
      }
      top = top.value_or(line->indent);
      if (line->indent == *top && take_key(line->text, key)) {
        return line;
      }
    }
    return std::nullopt;
  }

 private:
  static bool take_key(std::string_view& text, std::string_view key) {
    std::string_view name = trimmed_end(text.substr(0, text.find(':')));
    if (name.size() > 2 && (name.front() == '"' || name.front() == '\'') && name.back() == name.front()) {
      name = name.substr(1, name.size() - 2);
    }
    if (!same_word(name, key) || text.find(':') == std::string_view::npos) {
      return false;
    }
    take_until(text, ':');
    return text.empty() || text.front() == ' ' || text.front() == '\t';
  }

  std::string_view rest_;
  Loader* loader_;
};

bool is_blank_or_comment(std::string_view text) { return trimmed(text).empty() || trimmed(text).starts_with('#'); }

/// A row with or without quotes, less any comment. Nothing if only YAML can say what it is.
std::optional<std::string_view> simple_row(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\'')) {
    const std::size_t end = text.find(text.front(), 1);
    if (end == std::string_view::npos || !is_blank_or_comment(text.substr(end + 1))) {
      return std::nullopt;
    }
    return holds_any(text.substr(0, end), "\\") ? std::nullopt : std::optional{text.substr(1, end - 1)};
  }
  const std::string_view row = trimmed_end(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
  const bool special = row.empty() || holds_any(row.substr(0, 1), "*&!{[|>?") || holds_any(row, ":");
  return special ? std::nullopt : std::optional{row};
}

class YamlRowFinder {
 public:
  YamlRowFinder(const Source& source, Loader& loader) : source_(&source), lines_(source.content(), loader) {}

  std::optional<YamlRows> find() {
    const auto key = lines_.seek("map");
    if (!key) {
      return std::nullopt;
    }
    key_ = *key;
    if (!take_value(trimmed(key_.text)) || rows_.empty()) {
      return std::nullopt;
    }
    return YamlRows{{key_.text.data(), end_}, std::move(rows_)};
  }

 private:
  bool take_value(std::string_view header) {
    if (header.starts_with('[')) {
      return take_flow_list(header.data() + 1);
    }
    if (header.starts_with('|') || header.starts_with('>')) {
      const std::size_t end = std::min(header.find_first_not_of("+-123456789", 1), header.size());
      return is_blank_or_comment(header.substr(end)) && take_block(true);
    }
    if (!is_blank_or_comment(header)) {
      return false;
    }
    YamlLines ahead = lines_;
    auto first = ahead.next();
    while (first && first->text.starts_with('#')) {
      first = ahead.next();
    }
    if (first && first->text.starts_with('[')) {
      return take_flow_list(first->text.data() + 1);
    }
    return first && first->is_item() ? take_list(first->indent) : take_block(false);
  }

  bool add(std::optional<std::string_view> row, std::string_view line) {
    if (!row) {
      return false;
    }
    if (rows_.size() == limits::side) {
      source_->fail_at(line, concat("the map has more rows than the limit of ", limits::side));
    }
    rows_.push_back(*row);
    end_ = line.data() + line.size();
    return true;
  }

  /// Without the `|` that marks a literal block, the lines may hold comments, or be a mapping after all.
  bool take_block(bool literal) {
    std::optional<std::size_t> indent;
    while (const auto line = lines_.next()) {
      const bool inside = line->indent > key_.indent;
      if (line->is_remark() && (!literal || line->indent < indent.value_or(key_.indent + 1))) {
        continue;
      }
      if (!inside) {
        refuse_outdented_row(*line, literal);
        break;
      }
      if (!literal && (holds_any(line->text.substr(0, 1), "\"'") || !simple_row(line->text))) {
        return false;
      }
      // A deeper row keeps its extra indent, for the map's reader to refuse.
      indent = indent.value_or(line->indent);
      const std::size_t extra = line->indent - std::min(line->indent, *indent);
      const std::string_view row = literal ? line->text : *simple_row(line->text);
      add(std::string_view{row.data() - extra, row.size() + extra}, line->text);
    }
    return true;
  }

  void refuse_outdented_row(const YamlLine& line, bool literal) const {
    const bool could_be_row =
        rows_.empty() ? literal
                      : line.text.size() == rows_.back().size() && std::count(end_, line.text.data(), '\n') == 1;
    if (could_be_row && !holds_any(line.text, ": ") && line.text != "---" && line.text != "...") {
      source_->fail_at(line.text,
                       "indent every row of the map under 'map: |'; YAML ends the map at this line, "
                       "and takes it for a comment if it begins with '#'");
    }
  }

  bool take_list(std::size_t indent) {
    while (const auto line = lines_.next()) {
      if (line->text.starts_with('#')) {
        continue;
      }
      if (!line->is_item() || line->indent != indent) {
        return line->indent <= key_.indent;
      }
      if (!add(simple_row(trimmed(line->text.substr(1))), line->text)) {
        return false;
      }
    }
    return true;
  }

  bool take_flow_list(const char* begin) {
    const std::string_view content = source_->content();
    std::string_view after = content.substr(static_cast<std::size_t>(begin - content.data()));
    const std::size_t size = after.find(']');
    if (size == std::string_view::npos) {
      return false;
    }
    for (std::string_view list = take_until(after, ']'); !list.empty();) {
      std::string_view line = take_until(list, '\n');
      line = line.substr(0, std::min(line.find(" # "), line.starts_with("# ") ? 0 : line.size()));
      while (!trimmed(line).empty()) {
        if (!add(simple_row(trimmed(take_until(line, ','))), line)) {
          return false;
        }
      }
    }
    end_ = begin + size + 1;
    return is_blank_or_comment(take_until(after, '\n'));
  }

  const Source* source_;
  YamlLines lines_;
  YamlLine key_;
  std::vector<std::string_view> rows_;
  const char* end_ = nullptr;
};

}  // namespace

std::optional<YamlRows> find_yaml_rows(const Source& source, Loader& loader) {
  return YamlRowFinder(source, loader).find();
}

void limit_yaml_list(const Source& source, std::string_view key, std::size_t limit, Loader& loader) {
  YamlLines lines(source.content(), loader);
  const auto header = source.content().size() > 2 * limit ? lines.seek(key) : std::nullopt;
  if (!header) {
    return;
  }
  std::optional<std::size_t> indent;
  std::size_t count = 0;
  while (const auto line = lines.next()) {
    if (line->is_item() && line->indent == indent.value_or(line->indent)) {
      indent = line->indent;
      if (++count > limit) {
        source.fail_at(line->text, concat("there are more ", key, key == "terrain" ? " entries" : "",
                                          " than the limit of ", limit));
      }
    } else if (!line->text.starts_with('#') && (!indent || line->indent <= header->indent)) {
      return;
    }
  }
}

}  // namespace sidestep::formats
