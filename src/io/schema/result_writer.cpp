// Results as JSON, with one line for each agent or row, and maps as CSV.
#include "io/schema/result_writer.hpp"

#include <algorithm>
#include <iterator>

#include "io/schema/flow_writer.hpp"
#include "io/schema/frame.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/trajectory.hpp"

namespace sidestep {
namespace formats {
namespace {

std::span<const Tick> tick_row(const TickMap& map, int y) {
  const auto width = static_cast<std::size_t>(map.width);
  return std::span{map.ticks}.subspan(static_cast<std::size_t>(y) * width, width);
}

class ResultWriter {
 public:
  explicit ResultWriter(std::string_view question) {
    out_.open('{');
    member("sidestep", 1);
    member("question", question);
  }

  template <typename Value>
  void member(std::string_view key, const Value& value) {
    out_.key(key);
    write(value);
  }

  template <typename Value>
  void member_if(bool wanted, std::string_view key, const Value& value) {
    if (wanted) {
      member(key, value);
    }
  }

  template <Record T>
  void members(const T& record) {
    visit_written_keys(record, [&](const char* key, const auto& value) { this->member(key, value); });
  }

  /// The keys that a Result and an Answer share.
  template <typename Outcome>
  void outcome(const Outcome& outcome) {
    member("verdict", outcome.verdict);
    member("tick", outcome.tick);
    member_if(outcome.limit.has_value(), "limit", outcome.limit);
    member_if(outcome.limit || outcome.searched_through != -1, "searched_through", outcome.searched_through);
  }

  void answers(const Result& result, const PlanMotions& motions) {
    out_.key("agents");
    out_.list(result.agents, [&](const Answer& answer) {
      const bool blames = result.question == Question::margin || !answer.blocking.empty() || !answer.minimal;
      out_.new_line("  ");
      out_.open('{');
      member("name", answer.name);
      outcome(answer);
      member_if(answer.arrival.has_value(), "arrival", answer.arrival);
      member_if(answer.through.has_value(), "through", answer.through);
      member_if(!answer.reason.empty(), "reason", answer.reason);
      member_if(blames, "blocking", answer.blocking);
      member_if(blames, "minimal", answer.minimal);
      member_if(!answer.earliest, "earliest", answer.earliest);
      member_if(answer.no_return.has_value(), "no_return", answer.no_return);
      member_if(answer.state.has_value(), "state", answer.state);
      member_if(answer.state || !answer.holds.empty(), "holds", answer.holds);
      member_if(answer.energy.has_value(), "energy", answer.energy);
      member("steps", answer.steps);
      member_if(!answer.steps.empty() || !answer.events.empty(), "events", answer.events);
      const PlanMotion motion = motions.of(answer.name, answer.steps, last_tick_of(answer, result.question));
      member_if(motion.size != Size{}, "size", motion.size);
      member_if(motion.radius.has_value(), "radius", motion.radius);
      member_if(motion.radius.has_value(), "parked", motion.parked);
      member_if(motion.radius.has_value(), "step_times", motion.times);
      trajectory(motion);
      if (const std::optional<Closest>& closest = answer.closest) {
        out_.key("closest");
        out_.open('{');
        members(*closest);
        trajectory(motions.of(answer.name, closest->steps, closest->tick));
        out_.close('}');
      }
      member_if(!answer.omitted.empty(), "omitted", answer.omitted);
      out_.close('}');
    });
  }

  void jobs(std::span<const JobRecord> jobs) {
    out_.key("jobs");
    out_.list(jobs, [&](const JobRecord& job) {
      out_.new_line("  ");
      write(job);
    });
  }

  std::string finish() && {
    out_.close('}');
    return std::move(out_).finish();
  }

 private:
  template <typename Value>
  void write(const Value& value) {
    if constexpr (Record<Value>) {
      out_.open('{');
      members(value);
      out_.close('}');
    } else {
      out_.value(value);
    }
  }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : out_.null();
  }

  template <typename Entry>
  void write(const std::vector<Entry>& entries) {
    out_.list(entries, [&](const Entry& entry) { write(entry); });
  }

  void write(const Cells& cells) {
    out_.list(cells.rects(), [&](Rect rect) { out_.value(rect); });
  }

  void write(double number) { out_.value(tidy(number)); }

  void write(const Fault& fault) {
    out_.open('{');
    visit_keys(fault, [&](std::string_view key, const auto& value) {
      out_.key(key);
      key == "hazard" && fault.hazard.empty() ? out_.null() : this->write(value);
    });
    out_.close('}');
  }

  /// An answer always says these three, even if they are empty.
  void write(const AgentState& state) {
    out_.open('{');
    member("rested_on", state.rested_on);
    member("unlocked", state.unlocked);
    member("on", state.on);
    visit_written_keys(state, [&](const char* key, const auto& value) {
      this->member_if(!find_word(key, word_list("rested_on", "unlocked", "on")), key, value);
    });
    out_.close('}');
  }

  void write(Tick tick) {
    if (tick == forever || tick == TickMap::undecided) {
      out_.value(tick == forever ? "forever" : "undecided");
    } else {
      tick == TickMap::none ? out_.null() : out_.value(tick);
    }
  }

  void write(Size size) { out_.numbers(size.width, size.height); }
  void write(Wait wait) { out_.numbers(wait.agent, wait.step, wait.other, wait.other_step); }
  void write(const StepTime& time) { out_.numbers(tidy(in_ticks(time.begin)), tidy(in_ticks(time.end))); }
  void write(const Pose& pose) { out_.numbers(pose.place.x, pose.place.y, pose.seconds); }
  void write(HeadingChange change) { out_.numbers(change.heading, change.tick); }
  void write(const Event& event) { out_.numbers(event.tick, event.what, event.name); }
  void write(const Step& step) { out_.numbers(step.cell.x, step.cell.y, step.tick); }

  void trajectory(const PlanMotion& motion) {
    member_if(!motion.headings.empty(), "headings", motion.headings);
    member_if(motion.trajectory.has_value(), "trajectory", motion.trajectory);
    if (motion.trajectory && motion.radius) {
      out_.key("yaw");
      out_.list(*motion.trajectory, [&](const Pose& pose) { out_.value(pose.yaw); });
    }
  }

  void write(const TickMap& map) {
    out_.open('[');
    for (int y = 0; y < map.height; ++y) {
      out_.new_line("  ");
      out_.list(tick_row(map, y), [&](Tick tick) { write(tick); });
    }
    out_.close(']');
  }

  FlowWriter out_{Syntax::json};
};

}  // namespace

std::string result_json(const Result& result, const Scenario& scenario, std::span<const Agent> agents,
                        const JsonOptions& options) {
  const bool is_map = std::find(map_kinds.begin(), map_kinds.end(), result.question) != map_kinds.end();
  ResultWriter out(is_map ? "map" : keyword_of(result.question));
  out.member_if(is_map, "kind", result.question);
  out.outcome(result);
  out.member_if(result.cell || result.question == Question::meet, "cell", result.cell);
  if (result.why || result.question == Question::why) {
    out.members(result.why.value_or(Explanation{}));
  }
  if (result.costs) {
    out.members(*result.costs);
  }
  const bool is_dispatch = result.question == Question::dispatch;
  const bool blames = result.question == Question::fleet && result.verdict != Verdict::found;
  out.member_if(!result.reason.empty(), "reason", result.reason);
  out.member_if(blames || !result.culprits.empty(), "culprits", result.culprits);
  out.member_if(!result.set_aside.empty(), "set_aside", result.set_aside);
  out.member_if(is_dispatch || result.finished, "finished", result.finished);
  out.member_if(is_dispatch || !result.stalled.empty(), "stalled", result.stalled);
  out.member_if(options.stats, "seconds", result.seconds);
  const std::vector<std::string> warnings = warnings_of(result, scenario);
  out.member_if(!warnings.empty(), "warnings", warnings);
  out.member_if(result.cells.has_value(), "cells", result.cells);
  out.member_if(result.partial.has_value(), "partial", result.partial);
  if (!is_map) {
    out.answers(result, PlanMotions(scenario, agents, result.agents));
  }
  if (is_dispatch || !result.jobs.empty()) {
    out.jobs(result.jobs);
  }
  out.member_if(result.waits_for.has_value(), "waits_for", result.waits_for);
  return std::move(out).finish();
}

std::vector<std::string> warnings_of(const Result& result, const Scenario& scenario) {
  std::vector<std::string> warnings = scenario.warnings;
  std::copy_if(result.warnings.begin(), result.warnings.end(), std::back_inserter(warnings), [&](const auto& warning) {
    return std::find(scenario.warnings.begin(), scenario.warnings.end(), warning) == scenario.warnings.end();
  });
  return warnings;
}

std::string check_json(const std::optional<Fault>& fault, const std::vector<std::string>& warnings,
                       const std::optional<Seconds>& seconds) {
  ResultWriter out("check");
  out.member("valid", !fault);
  out.member_if(fault.has_value(), "fault", fault);
  out.member_if(seconds.has_value(), "seconds", seconds);
  out.member_if(!warnings.empty(), "warnings", warnings);
  return std::move(out).finish();
}

std::string to_csv(const TickMap& map, std::optional<double> tick_seconds) {
  std::string out;
  for (int y = 0; y < map.height; ++y) {
    for (const Tick tick : tick_row(map, y)) {
      if (tick == forever || tick == TickMap::undecided) {
        out += tick == forever ? "inf" : "?";
      } else if (tick != TickMap::none && tick_seconds) {
        append(out, tidy(static_cast<double>(tick) * *tick_seconds));
      } else if (tick != TickMap::none) {
        append(out, tick);
      }
      out += ',';
    }
    out.back() = '\n';
  }
  return out;
}

}  // namespace formats

std::string to_json(const Result& result, const Scenario& scenario, const JsonOptions& options) {
  return formats::result_json(result, scenario, scenario.agents, options);
}

std::string to_json(const std::optional<Fault>& fault) { return formats::check_json(fault, {}); }

}  // namespace sidestep
