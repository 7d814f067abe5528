// Plans as lines of text. EECBS and LNS2 write "Agent 0: (row,column)->…"; LaCAM writes "tick:(x,y),(x,y),…".
#include <algorithm>
#include <charconv>
#include <utility>

#include "io/mapf/plans.hpp"

namespace sidestep::foreign {
namespace {

/// Reads one line from left to right, skipping spaces.
class PlanLine {
 public:
  PlanLine(std::string_view line, const Source& source) : rest_(line), source_(&source) {}

  [[nodiscard]] bool has_headings() const { return has_headings_; }
  [[nodiscard]] bool at_end() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return rest_.empty();
  }

  bool skip(std::string_view word) {
    const bool found = !at_end() && same_word(rest_.substr(0, word.size()), word);
    rest_.remove_prefix(found ? word.size() : 0);
    return found;
  }

  void expect(std::string_view word) {
    if (!skip(word)) {
      fail_expecting(in_quotes(word));
    }
  }

  int integer() {
    int value = 0;
    const bool empty = at_end();
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (empty || error != std::errc{}) {
      fail_expecting("a whole number below 2^31");
    }
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  /// "(a,b)" or "(a,b,heading)", as the cell [a, b].
  Cell pair() {
    expect("(");
    const int first = integer();
    expect(",");
    const int second = integer();
    if (skip(",")) {
      has_headings_ = true;
      rest_.remove_prefix(std::min(rest_.find_first_of(",()"), rest_.size()));
    }
    expect(")");
    return {first, second};
  }

  /// Passes what separates two pairs, which may also end the line.
  void separator(std::string_view word) {
    if (!at_end()) {
      expect(word);
    }
  }

 private:
  [[noreturn]] void fail_expecting(std::string_view what) const {
    source_->fail_at(rest_, concat("expected ", what, ", but ",
                                   rest_.empty() ? "the line ends" : "found " + in_quotes(rest_.substr(0, 16))));
  }

  std::string_view rest_;
  const Source* source_;
  bool has_headings_ = false;
};

/// Removes a number and the colon after it, if the text begins so.
bool take_numbered_label(std::string_view& text) {
  const std::string_view label = trimmed(take_until(text, ':'));
  return !label.empty() && label.find_first_not_of("0123456789") == std::string_view::npos;
}

/// "agent0:" alone is a key of a schedule in YAML.
bool is_robot_line(std::string_view line) {
  if (!same_word(line.substr(0, 5), "agent")) {
    return false;
  }
  line.remove_prefix(5);
  const bool spaced = line.starts_with(' ');
  return take_numbered_label(line) && (trimmed(line).starts_with('(') || (spaced && trimmed(line).empty()));
}

bool is_tick_line(std::string_view line) { return take_numbered_label(line) && trimmed(line).starts_with('('); }

/// "key=value".
bool is_log_line(std::string_view line) {
  const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  return end > 0 && end != std::string_view::npos && line[end] == '=';
}

class PlanTextReader {
 public:
  PlanTextReader(const Source& source, Loader& loader) : source_(&source), loader_(&loader), rest_(source.content()) {}

  std::vector<Plan> read() && {
    std::string_view line = take_line(rest_);
    const bool by_robot = is_robot_line(line);
    if (is_log_line(line)) {
      line = skip_log(line);
    }
    bool warned = false;
    for (Tick index = 0; !line.empty(); line = take_line(rest_), ++index) {
      PlanLine reader(line, *source_);
      const Place place(*source_, line);
      by_robot ? read_robot(reader, place) : read_tick(reader, place, index);
      if (reader.has_headings() && !std::exchange(warned, true)) {
        place.warn(*loader_, "headings are ignored: a turn on the spot is read as a wait");
      }
    }
    for (Plan& plan : plans_) {
      plan.is_unsolved = is_unsolved_;
    }
    read_ends(starts_, &Plan::start);
    read_ends(goals_, &Plan::goal);
    return std::move(plans_);
  }

 private:
  /// Returns the plan's first line.
  std::string_view skip_log(std::string_view line) {
    while (!line.empty() && !is_tick_line(line)) {
      loader_->spend(10);
      const std::string_view key = trimmed(take_until(line, '='));
      is_unsolved_ =
          is_unsolved_ || (same_word(key, "solved") && (trimmed(line) == "0" || same_word(trimmed(line), "false")));
      starts_ = same_word(key, "starts") ? line : starts_;
      goals_ = same_word(key, "goals") ? line : goals_;
      line = take_line(rest_);
    }
    if (line.empty()) {
      source_->fail("this solver's log has no plan after 'solution='; the solver failed, or wrote a short log");
    }
    return line;
  }

  /// A list of the log, with a cell for each robot.
  void read_ends(std::string_view list, std::optional<Cell> Plan::*end) {
    std::size_t count = 0;
    for (PlanLine line(list, *source_); !line.at_end(); line.separator(","), ++count) {
      loader_->spend(5);
      const Cell cell = line.pair();
      if (count < plans_.size()) {
        plans_[count].*end = cell;
      }
    }
    if (count != 0 && count != plans_.size()) {
      source_->fail_at(list, concat("the log lists ", counted(count, "robot"), ", but the plan has ", plans_.size()));
    }
  }

  void read_robot(PlanLine& line, Place place) {
    line.expect("Agent");
    const int number = line.integer();
    line.expect(":");
    Plan& plan = add_plan(plans_, concat("agent", number), place, *loader_);
    for (Tick tick = 0; !line.at_end(); ++tick) {
      const Cell row_and_column = line.pair();
      plan.visit({row_and_column.y, row_and_column.x}, tick, *loader_);
      line.separator("->");
    }
  }

  void read_tick(PlanLine& line, Place place, Tick tick) {
    if (const int found = line.integer(); found != tick) {
      place.fail(concat("expected tick ", tick, ", but found ", found));
    }
    line.expect(":");
    std::size_t robot = 0;
    for (; !line.at_end(); ++robot) {
      const Cell cell = line.pair();
      if (tick == 0) {
        add_plan(plans_, concat("agent", robot), place, *loader_);
      }
      if (robot < plans_.size()) {
        plans_[robot].visit(cell, tick, *loader_);
      }
      line.separator(",");
    }
    if (robot != plans_.size()) {
      place.fail(concat("tick ", tick, " has ", counted(robot, "robot"), ", but tick 0 has ", plans_.size()));
    }
  }

  const Source* source_;
  Loader* loader_;
  std::string_view rest_;
  std::vector<Plan> plans_;
  std::string_view starts_;
  std::string_view goals_;
  bool is_unsolved_ = false;
};

}  // namespace

bool is_plan_text(std::string_view text) {
  constexpr std::size_t glance = 256;
  std::string_view head = trimmed(text).substr(0, glance);
  const std::string_view line = take_line(head);
  return is_robot_line(line) || is_tick_line(line) || (is_log_line(line) && is_log_line(take_line(head)));
}

std::vector<Plan> read_plan_text(const Source& source, Loader& loader) { return PlanTextReader(source, loader).read(); }

}  // namespace sidestep::foreign
