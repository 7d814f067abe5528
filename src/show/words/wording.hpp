// A result in words: the one place for the terminal, the replay and the pictures.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "show/words/events.hpp"
#include "show/words/time_unit.hpp"
#include "sidestep/check.hpp"

namespace sidestep::report {

enum class Emphasis { none, name, good, bad, doubtful };

/// Marks up a piece of a sentence. All that a user has named passes through it.
using Style = std::function<std::string(std::string_view text, Emphasis emphasis)>;

/// Whole sentences.
struct Paragraph {
  std::string headline{};
  std::vector<std::string> details{};
};

/// The scenario, whose hazards play no part, and the result must outlive it.
class Wording {
 public:
  /// Without a style, the text is plain.
  Wording(const Scenario& scenario, const Result& result, Style style = {}, TimeUnit map_unit = {});

  /// For a picture, whose reader may have no command line: a limit is no longer followed by the option that sets it.
  void leave_out_options() { names_options_ = false; }

  /// `why` is the agent's explanation, if it has one.
  [[nodiscard]] Paragraph answer(const Agent& agent, const Answer& answer,
                                 const std::optional<Explanation>& why = {}) const;
  /// Follows the agent's name: "waits on [3, 4] in tick 7". Empty for a turn.
  [[nodiscard]] std::string event(const Agent& agent, const Event& event, std::span<const Key> keys) const;

  /// The result as a whole, for a meeting, a fleet, a map or many agents.
  [[nodiscard]] Paragraph summary() const;
  /// Why a fleet is not found.
  [[nodiscard]] std::string fleet_obstacle() const;
  /// `whose` is left out if empty.
  [[nodiscard]] std::string map(Question kind, const TickMap& map, std::string_view whose = {}) const;

  /// What `check` found, of all plans and of one agent's.
  [[nodiscard]] Paragraph checked(const std::optional<Fault>& fault) const;
  [[nodiscard]] Paragraph checked(const Answer& answer) const;

 private:
  [[nodiscard]] std::string styled(std::string_view text, Emphasis emphasis = Emphasis::none) const {
    return style_ ? style_(text, emphasis) : std::string(text);
  }
  [[nodiscard]] std::string cell(Cell cell) const;
  /// ", on [3, 4]," for one cell, and nothing for several.
  [[nodiscard]] std::string whereabouts(const Cells& cells) const;
  [[nodiscard]] std::string tick(Tick tick, Emphasis emphasis = Emphasis::good) const;
  [[nodiscard]] std::string undecided(std::string_view whom, std::string_view cause) const;
  [[nodiscard]] std::string blockers(const std::vector<std::string>& names, std::string_view adverb = {}) const;

  [[nodiscard]] std::string headline(const Answer& answer) const;
  [[nodiscard]] std::string margin(const Answer& answer) const;
  /// For an answer of `stuck` that is decided.
  [[nodiscard]] Paragraph stuck(const Answer& answer) const;
  /// What opens the gate; empty if there is nothing brief to say.
  [[nodiscard]] std::string way_through(const Gate& gate) const;
  [[nodiscard]] std::string cut_off(const Agent& agent, CutOff place) const;
  void explain(const Agent& agent, const Explanation& why, bool has_reason, std::vector<std::string>& details) const;
  /// The closest that the agent gets, and what was left out.
  void add_extras(const Agent& agent, const Answer& answer, std::vector<std::string>& details) const;

  [[nodiscard]] std::string everyone() const;
  [[nodiscard]] Paragraph fleet() const;
  /// Who is to blame for a fleet that is not found, and what; empty if the result does not say.
  [[nodiscard]] std::vector<std::string> blame() const;
  /// For an agent of a fleet that has no goal, or is set aside.
  [[nodiscard]] std::string bystander(const Answer& answer, bool is_set_aside) const;
  [[nodiscard]] Paragraph dispatch() const;
  [[nodiscard]] Paragraph dispatched(const Answer& answer) const;
  /// "12 ticks", with the seconds too where a frame gives a tick a length of its own.
  [[nodiscard]] std::string duration(double ticks) const;
  [[nodiscard]] std::string tally() const;
  [[nodiscard]] std::string by_floor(std::string_view message, std::span<const std::string> names) const;
  [[nodiscard]] std::string reason(const Answer& answer) const { return by_floor(answer.reason, {&answer.name, 1}); }
  [[nodiscard]] std::string reasons() const;

  const Scenario* scenario_;
  const Result* result_;
  Style style_;
  TimeUnit map_unit_;
  bool names_options_ = true;
};

/// Whether any of its answers has a `reason`.
[[nodiscard]] bool has_reason(const Result& result);

/// The one cell of floor among `cells`, if there is just one.
[[nodiscard]] std::optional<Cell> only_cell(const Cells& cells, const Grid& grid);

/// The cells that the walls keep an agent from.
[[nodiscard]] const Cells& cells_of(const Agent& agent, CutOff place);

}  // namespace sidestep::report
