// JSON through RapidJSON's events.

// RapidJSON 1.1 adds to a null pointer to see that its empty stack must grow, which clang's UBSan would stop at.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#include <rapidjson/internal/stack.h>
#pragma clang attribute pop
#endif

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "io/document/document_builder.hpp"
#include "io/text/text.hpp"

namespace sidestep::formats {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON's stream and handler interfaces
/// For parsing in place, but it drops what the parser would write back, so that a string comes as it is spelled.
struct JsonInput {
  using Ch = char;
  const char* text;
  const char* at;

  [[nodiscard]] char Peek() const { return *at; }
  char Take() { return *at == '\0' ? '\0' : *at++; }
  [[nodiscard]] std::size_t Tell() const { return static_cast<std::size_t>(at - text); }
  [[nodiscard]] char* PutBegin() const { return const_cast<char*>(at); }
  static void Put(char /*letter*/) {}
  [[nodiscard]] std::size_t PutEnd(const char* begin) const { return static_cast<std::size_t>(at - begin); }
};

struct Unescaped : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Unescaped> {
  std::string text;

  bool String(const char* first, rapidjson::SizeType length, bool /*copy*/) {
    text.assign(first, length);
    return true;
  }
};

/// Each event comes just after its text was taken from the input.
class JsonEvents : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonEvents> {
 public:
  JsonEvents(DocumentBuilder& builder, JsonInput& input) : builder_(&builder), input_(&input) {}

  bool Null() {
    builder_->add_null(input_->Tell() - 4, 4);
    return true;
  }
  bool Bool(bool value) {
    const std::size_t length = value ? 4 : 5;
    builder_->add_plain(input_->Tell() - length, length);
    return true;
  }
  bool RawNumber(const char* /*text*/, rapidjson::SizeType length, bool /*copy*/) {
    const std::size_t offset = input_->Tell() - length;
    length < 32 ? builder_->add_plain(offset, length)
                : builder_->add_scalar(offset, {input_->text + offset, length}, false);
    return true;
  }
  bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    const auto offset = static_cast<std::size_t>(text - input_->text);
    if (std::string_view{text, length}.find('\\') == std::string_view::npos) {
      builder_->add_scalar(offset, {text, length}, true);
      return true;
    }
    builder_->loader().charge(3 * std::size_t{length});
    Unescaped unescaped;
    rapidjson::StringStream quoted(text - 1);
    rapidjson::Reader().Parse<rapidjson::kParseStopWhenDoneFlag>(quoted, unescaped);
    builder_->add_scalar(offset, unescaped.text, true);
    builder_->loader().refund(3 * std::size_t{length});
    return has_whole_characters(unescaped.text);
  }
  bool StartObject() {
    builder_->open_map(input_->Tell() - 1);
    return true;
  }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool StartArray() {
    builder_->open_list(input_->Tell() - 1);
    return true;
  }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }
  // NOLINTEND(readability-identifier-naming)

 private:
  bool close() {
    builder_->close();
    return true;
  }

  /// RapidJSON lets the second half of a surrogate pair stand alone, which in UTF-8 begins with this byte.
  static bool has_whole_characters(std::string_view text) {
    for (std::size_t at = text.find('\xED'); at != std::string_view::npos; at = text.find('\xED')) {
      text.remove_prefix(at);
      if (!take_character(text)) {
        return false;
      }
    }
    return true;
  }

  DocumentBuilder* builder_;
  JsonInput* input_;
};

std::string json_error_cause(rapidjson::ParseErrorCode code, std::string_view rest) {
  if (trimmed(rest).empty()) {
    return "the JSON ends too early: the file is cut short, or a bracket or quote is not closed";
  }
  std::string cause = rapidjson::GetParseError_En(
      code == rapidjson::kParseErrorTermination ? rapidjson::kParseErrorStringUnicodeSurrogateInvalid : code);
  cause.front() = static_cast<char>(std::tolower(cause.front()));
  cause.pop_back();
  return concat("this is not valid JSON: ", cause, ", at ", in_quotes(take_until(rest, '\n')));
}

}  // namespace

std::optional<SyntaxError> parse_json(DocumentBuilder& builder) {
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                             rapidjson::kParseNanAndInfFlag | rapidjson::kParseCommentsFlag |
                             rapidjson::kParseTrailingCommasFlag;
  const std::string_view text = builder.source().content();
  JsonInput input{text.data(), text.data()};
  JsonEvents events(builder, input);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(input, events);
  if (!result.IsError()) {
    return std::nullopt;
  }
  return SyntaxError{std::min(result.Offset(), trimmed_end(text).size()),
                     json_error_cause(result.Code(), text.substr(std::min(result.Offset(), text.size())))};
}

}  // namespace sidestep::formats
