// Fleets in words: their plans, who is to blame if there are none, and how well one works through its jobs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "show/words/wording.hpp"
#include "show/words/words.hpp"
#include "sidestep/dispatch.hpp"

namespace sidestep::report {
namespace {

/// To a tenth, or from a hundred on to a whole number.
std::string rounded(double number) {
  return fmt::format("{:.15g}", number >= 100 ? std::round(number) : std::round(10 * number) / 10);
}

}  // namespace

std::vector<std::string> Wording::blame() const {
  std::vector<std::string> sentences;
  const std::vector<std::string>& culprits = result_->culprits;
  const bool is_one = culprits.size() == 1;
  // A reason names the culprits itself.
  if (!culprits.empty() && culprits.size() < result_->agents.size() && result_->reason.empty()) {
    const char* const fate =
        result_->verdict == Verdict::impossible ? (is_one ? "fails" : "fail") : "could not be planned";
    sentences.push_back(fmt::format("{} {} even without the others.", styled(listed(culprits), Emphasis::name), fate));
  }
  if (!result_->reason.empty()) {
    sentences.push_back(by_floor(result_->reason, culprits));
  } else if (has_reason(*result_)) {
    sentences.push_back(reasons());
  }
  if (result_->why && !result_->why->blocking.empty()) {
    const std::vector<std::string>& blocking = result_->why->blocking;
    sentences.push_back(
        fmt::format("{} {} in the way.", styled(listed(blocking), Emphasis::bad), blocking.size() == 1 ? "is" : "are"));
  }
  return sentences;
}

std::string Wording::fleet_obstacle() const {
  if (const std::vector<std::string> sentences = blame(); !sentences.empty()) {
    return fmt::format("{}", fmt::join(sentences, " "));
  }
  return "One of them cannot arrive even by itself, or they cannot all keep out of one another's way.";
}

Paragraph Wording::fleet() const {
  Paragraph text;
  if (result_->verdict == Verdict::undecided) {
    text = {undecided("", why_undecided(*result_, names_options_)), blame()};
  } else if (result_->verdict == Verdict::impossible) {
    text = {
        fmt::format("It is {} to give {} plans that do not collide.", styled("impossible", Emphasis::bad), everyone()),
        {fleet_obstacle()}};
  } else {
    text.headline =
        fmt::format("Found {} for {}; the last arrives at {}.", styled("collision-free plans", Emphasis::good),
                    counted(std::ssize(result_->agents), "agent"), tick(result_->tick.value_or(0)));
  }
  if (const std::vector<std::string>& aside = result_->set_aside; !aside.empty()) {
    const auto rest = std::ssize(result_->agents) - std::ssize(aside);
    text.details.push_back(
        rest <= 0 ? "Every agent is set aside."
                  : fmt::format("With {} set aside, there are {} for {}.", styled(listed(aside), Emphasis::name),
                                styled("collision-free plans", Emphasis::good), counted(rest, "other agent")));
  }
  if (const auto& costs = result_->costs) {
    text.details.push_back(fmt::format("The sum of costs is {} (lower bound {}), and the makespan {} (lower bound {}).",
                                       costs->sum_of_costs, costs->sum_of_costs_bound, costs->makespan,
                                       costs->makespan_bound));
    text.details.push_back(costs->sum_of_costs == costs->sum_of_costs_bound
                               ? "No agent is delayed by another, so no plans cost less."
                               : fmt::format("They delay one another by {} in all; cheaper plans may exist.",
                                             counted(costs->sum_of_costs - costs->sum_of_costs_bound, "tick")));
  }
  return text;
}

std::string Wording::duration(double ticks) const {
  const double length = scenario_->frame ? scenario_->frame->tick_seconds : 1;
  const std::string count = rounded(ticks);
  return fmt::format("{} tick{}{}", count, count == "1" ? "" : "s",
                     length == 1 ? "" : fmt::format(" ({} s)", rounded(ticks * length)));
}

Paragraph Wording::dispatch() const {
  const bool is_whole = result_->verdict == Verdict::found;
  Paragraph text{is_whole ? "" : undecided("", why_undecided(*result_, names_options_))};
  if (!result_->reason.empty()) {
    text.details.push_back(by_floor(result_->reason, result_->culprits));
  }
  if (!is_whole && result_->searched_through < 0) {
    return text;
  }
  const DispatchSummary run = summarize(*result_, *scenario_);
  (is_whole ? text.headline : text.details.emplace_back()) =
      fmt::format("{} finished {} in {}, which is {} an hour{}.", counted(std::ssize(result_->agents), "agent"),
                  styled(counted(run.finished, "job"), Emphasis::good), duration(static_cast<double>(run.ticks)),
                  styled(rounded(run.jobs_per_hour), Emphasis::good), scenario_->frame ? "" : " if a tick is a second");
  if (run.mean_wait && run.usual_wait && run.longest_wait) {
    text.details.push_back(
        fmt::format("From being known to being finished, a job took {} on average.", duration(*run.mean_wait)));
    text.details.push_back(fmt::format("95% of them took at most {}, and the slowest {}.",
                                       duration(static_cast<double>(*run.usual_wait)),
                                       duration(static_cast<double>(*run.longest_wait))));
  }
  if (scenario_->jobs.empty() && run.finished == 0) {
    text.details.emplace_back("The scenario lists no jobs, and goals play no part.");
  } else if (run.idle_robots) {
    text.details.push_back(fmt::format("The mean number of idle agents was {}.", rounded(*run.idle_robots)));
  }
  if (const std::vector<std::string>& stalled = result_->stalled; !stalled.empty()) {
    text.details.push_back(fmt::format("{}, out of reach or long without progress: {}.",
                                       styled("Stalled", Emphasis::doubtful), styled(listed(stalled))));
  }
  return text;
}

Paragraph Wording::dispatched(const Answer& answer) const {
  const auto is_done = [&](const JobRecord& job) { return job.finished && job.agent == answer.name; };
  return {fmt::format("{} finishes {}.", styled(answer.name, Emphasis::name),
                      counted(std::ranges::count_if(result_->jobs, is_done), "job"))};
}

}  // namespace sidestep::report
