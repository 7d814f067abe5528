// What all the readers of other tools' files share: places in a file, options, and checked agents and hazards.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "io/document/document.hpp"
#include "io/document/loader.hpp"
#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "sidestep/error.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::foreign {

using namespace formats;

/// A spot in a file. Its line is counted only when a message needs it.
class Place {
 public:
  /// The file as a whole.
  explicit Place(const Source& source) : source_(&source) {}
  Place(const Source& source, std::size_t offset) : source_(&source), offset_(offset) {}
  /// `part` is a view into the source's content.
  Place(const Source& source, std::string_view part)
      : Place(source, static_cast<std::size_t>(part.data() - source.content().data())) {}
  explicit Place(Node node) : Place(node.source(), node.source_text()) {}

  [[nodiscard]] const Source& source() const { return *source_; }
  [[noreturn]] void fail(std::string_view cause) const {
    if (offset_ == nowhere) {
      source_->fail(cause);
    }
    source_->fail_at_offset(offset_, cause);
  }
  /// "FILE:LINE: cause". Costs O(file).
  [[nodiscard]] std::string message(std::string_view cause) const { return source_->message(line(), cause); }
  void warn(Loader& loader, std::string_view cause) const;
  /// For what may decide the verdict. `settings` choose the reading with which the reader goes on.
  void ask(Loader& loader, std::string_view cause, std::vector<Ambiguity::Setting> settings = {}) const;

  /// Runs `work`, whose InputErrors name no file, and reports them here, after `subject` if there is one.
  template <typename Work>
  auto blame(std::string_view subject, Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      fail(concat(subject, subject.empty() ? "" : ": ", error.what()));
    }
  }

 private:
  static constexpr std::size_t nowhere = SIZE_MAX;

  [[nodiscard]] std::size_t line() const { return offset_ == nowhere ? 0 : source_->line_at(offset_); }

  const Source* source_;
  std::size_t offset_ = nowhere;
};

/// Removes and returns the next line that is not blank, trimmed. Empty at the end of the text.
std::string_view take_line(std::string_view& text);

/// Removes and returns the first word. What is left is trimmed.
std::string_view take_word(std::string_view& text);

/// The items of a list that may be absent.
[[nodiscard]] std::vector<Node> items_of(Node map, std::string_view key, Loader& loader);

/// "a, b, c", cut short with a count if there are very many.
[[nodiscard]] std::string listed(std::span<const std::string> items);

/// Fails if an option other than `paths` and those in `used` is set. `format` is, say, "a ROS map".
void refuse_unused_options(const Source& source, const LoadOptions& options, std::string_view format,
                           std::initializer_list<std::string_view> used);

/// Warns of each key of a map that is not in `known`. One that `matters` is an ambiguity, which `settings` settle.
using KeyMatters = std::function<bool(const Node::Member& member, std::string_view nearest_known)>;
void report_other_keys(Node map, std::initializer_list<std::string_view> known, Loader& loader,
                       const KeyMatters& matters = {}, const std::vector<Ambiguity::Setting>& settings = {});

/// How many of the `available` agents the option `agents` keeps. Fails if it asks for more.
[[nodiscard]] std::size_t agents_to_keep(std::size_t available, const Source& source, const LoadOptions& options);

/// All floor. Fails at `place` if the size is past the limits.
[[nodiscard]] Grid blank_grid(std::int64_t width, std::int64_t height, Place place, Loader& loader);

/// Each validates the entry against the scenario's map, reporting errors and warnings at `place`.
void add_agent(Scenario& scenario, Agent agent, Place place, Loader& loader);
void add_hazard(Scenario& scenario, Hazard hazard, Place place, Loader& loader);

}  // namespace sidestep::foreign
