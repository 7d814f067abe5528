// Writes JSON, or YAML's flow style, which differs only in needing fewer quotes.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "io/schema/keywords.hpp"

namespace sidestep::formats {

enum class Syntax { json, yaml };

/// Puts commas between values by itself.
class FlowWriter {
 public:
  explicit FlowWriter(Syntax syntax) : syntax_(syntax) {}

  [[nodiscard]] bool is_json() const { return syntax_ == Syntax::json; }

  /// Text as it is. The next value gets no comma.
  void raw(std::string_view text) {
    out_ += text;
    needs_comma_ = false;
  }
  /// A comma if one is due, and then a new line with this indent.
  void new_line(std::string_view indent) {
    out_ += needs_comma_ ? ",\n" : "\n";
    raw(indent);
  }
  void open(char bracket) {
    begin_value();
    raw({&bracket, 1});
  }
  void close(char bracket) {
    out_ += bracket;
    needs_comma_ = true;
  }

  /// In YAML, a very long key takes two lines, so its indent must be given.
  void key(std::string_view name, std::string_view indent = "  ");
  void null() { word("null"); }
  /// Controls are escaped, and invalid UTF-8 is replaced.
  void value(std::string_view text);
  /// Reads back exactly. Null if it is not finite.
  void value(double number);
  void value(Cell cell) { numbers(cell.x, cell.y); }
  void value(Cost cost) { cost.denominator() == 1 ? value(cost.numerator()) : value(cost.to_string()); }
  /// A single cell is written as one.
  void value(Rect rect);
  void value(const std::map<std::string, std::int64_t>& counts);

  template <typename Value>
    requires std::is_integral_v<Value> || std::is_enum_v<Value>
  void value(Value scalar) {
    if constexpr (std::is_same_v<Value, bool>) {
      word(scalar ? "true" : "false");
    } else if constexpr (std::is_enum_v<Value>) {
      value(keyword_of(scalar));
    } else {
      word(scalar);
    }
  }

  template <typename... Numbers>
  void numbers(Numbers... each) {
    open('[');
    (value(each), ...);
    close(']');
  }

  /// Calls `write` for each item, between brackets.
  template <typename Items, typename Write>
  void list(const Items& items, Write write) {
    open('[');
    for (const auto& item : items) {
      write(item);
    }
    close(']');
  }

  template <typename Value>
  void member(std::string_view name, const Value& content) {
    key(name);
    value(content);
  }

  /// The text, with a last newline.
  [[nodiscard]] std::string finish() && {
    out_ += '\n';
    return std::move(out_);
  }

 private:
  void begin_value() {
    if (std::exchange(needs_comma_, true)) {
      out_ += ", ";
    }
  }
  template <typename Part>
  void word(const Part& part) {
    begin_value();
    append_part(out_, part);
  }

  Syntax syntax_;
  std::string out_;
  bool needs_comma_ = false;
};

}  // namespace sidestep::formats
