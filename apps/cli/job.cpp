#include "job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/lists.hpp"
#include "io/import/foreign.hpp"
#include "io/text/source.hpp"
#include "os/file.hpp"
#include "os/output_file.hpp"
#include "output.hpp"
#include "show/terminal/screen.hpp"
#include "show/words/words.hpp"
#include "sidestep/error.hpp"

namespace sidestep::cli {
namespace {

constexpr double seconds_before_progress = 0.25;
/// The share of the time left that a search or a picture's extras may take, when a picture must still be made.
constexpr double share_before_pictures = 0.92;
constexpr double share_for_extras = 0.5;
/// Past the time limit, for the plans of a fleet whose improving or dispatching it has ended.
constexpr double seconds_to_print_plans = 2;

os::FileKind kind_of_picture(const Picture& picture) {
  if (picture.render == to_html) {
    return os::FileKind::html;
  }
  return picture.render == to_svg ? os::FileKind::svg : os::FileKind::png;
}

class ProgressLine {
 public:
  /// `since` is the scenario's.
  ProgressLine(Question question, const Options& options, Tick since)
      : status_(os::standard_error, report::is_of_fleet(question) ? 0 : seconds_before_progress),
        improve_seconds_(options.improve_seconds),
        since_(since),
        ticks_(question == Question::dispatch ? options.ticks : std::nullopt) {}

  void show(const Progress& progress) {
    if (ticks_) {
      const Tick done = std::max<Tick>(progress.tick - since_, 0);
      status_.show(ratio(done, *ticks_), fmt::format("{}/{} ticks, {} finished", done, *ticks_,
                                                     counted(progress.finished.value_or(0), "job")));
    } else if (progress.sum_of_costs) {
      show_improving(*progress.sum_of_costs, progress.sum_of_costs_bound);
    } else if (progress.agents > 1) {
      status_.show(progress.agents_done, progress.agents, "agents");
    } else {
      status_.show(progress.tick > 0 ? fmt::format("Searching: tick {}", progress.tick) : "Searching");
    }
  }

 private:
  static double ratio(Tick a, Tick b) { return static_cast<double>(a) / static_cast<double>(std::max<Tick>(b, 1)); }

  /// The bar follows whichever end is nearer: that of the time, or the bound.
  void show_improving(Tick cost, Tick bound) {
    first_cost_ = std::max(first_cost_, cost);
    const double time_share = improve_seconds_ > 0 ? stopwatch_.seconds() / improve_seconds_ : 0;
    status_.show(std::max(time_share, ratio(first_cost_ - cost, first_cost_ - bound)),
                 fmt::format("cost {}, {:.2f}% over the bound", cost, 100 * ratio(cost - bound, bound)));
  }

  terminal::StatusLine status_;
  Stopwatch stopwatch_;
  double improve_seconds_;
  Tick since_;
  /// The length of a run of `dispatch`.
  std::optional<Tick> ticks_;
  Tick first_cost_ = 0;
};

}  // namespace

Job::Job(const Settings& settings) : settings_(&settings), watchdog_(settings.options) {}

LoadOptions Job::load_options() {
  LoadOptions options = settings_->load;
  options.limits = remaining();
  options.guess = options.guess || settings_->command == "convert";
  options.shared = settings_->is_one_of_many;
  options.on_warning = [](const std::string& warning) { print_message("warning: " + warning); };
  options.on_file = [this](const std::filesystem::path& file) { note_input(file); };
  return options;
}

Scenario Job::load_scenario() {
  const std::vector<std::string>& operands = settings_->operands;
  if (operands.size() == 2 && operands[0] == "-" && operands[1] == "-") {
    throw InputError("the scenario and the result cannot both be standard input");
  }
  inputs_ = mapped(operands, formats::path_of);
  // Kinds are left until all inputs are known, since "it is an input" is the better reason.
  for (const Picture& picture : settings_->pictures) {
    os::require_writable(picture.file, std::nullopt, inputs_);
  }
  const LoadOptions options = load_options();
  const Stopwatch stopwatch;
  Scenario scenario = load(formats::path_of(operands.front()), options);
  seconds_.load += stopwatch.seconds();
  require_writable_pictures();
  return scenario;
}

Result Job::load_plans(Scenario& scenario) {
  const LoadOptions options = load_options();
  const Stopwatch stopwatch;
  Result result = foreign::load_plans(formats::path_of(settings_->operands.at(1)), scenario, options);
  seconds_.load += stopwatch.seconds();
  return result;
}

Result Job::ask(Scenario scenario, Question question, bool plans) {
  Options options = remaining();
  ProgressLine line(question, options, scenario.since);
  if (report::is_of_fleet(question)) {
    line.show({.agents = scenario.agents.size()});
  }
  const bool dispatches = question == Question::dispatch;
  const bool improves = question == Question::fleet && (options.improve > 0 || options.improve_seconds > 0);
  if (improves || dispatches) {
    Watchdog::allow_seconds(seconds_to_print_plans);
  }
  options.plans = options.plans && plans;
  options.max_seconds *= settings_->pictures.empty() ? 1 : share_before_pictures;
  options.on_progress = [&line](const Progress& progress) {
    line.show(progress);
    return true;
  };
  Result result = planner_.ask(std::move(scenario), question, options);
  if (dispatches || (improves && result.verdict == Verdict::found)) {
    Watchdog::forget_cancel();
  }
  seconds_.prepare += result.seconds.prepare;
  seconds_.search += result.seconds.search;
  result.seconds = seconds_;
  return result;
}

void Job::require_writable_pictures() const {
  std::vector<std::filesystem::path> taken;
  for (const Picture& picture : settings_->pictures) {
    os::require_writable(picture.file, kind_of_picture(picture), inputs_);
    std::error_code error;
    const std::filesystem::path file = weakly_canonical(absolute(picture.file), error);
    if (!error && !is_character_file(file, error) && std::ranges::find(taken, file) != taken.end()) {
      throw InputError(formats::text_of(picture.file) + ": two pictures cannot go to one file");
    }
    taken.push_back(file);
  }
}

void Job::print(std::string_view text, bool holds_stats) {
  const Watchdog::Pause pause;
  print_result(text);
  Watchdog::set_last_words(nullptr, "a picture was not written");
  if (settings_->stats && !holds_stats) {
    print_message(fmt::format("load {:.3f} ms, prepare {:.3f} ms, search {:.3f} ms", seconds_.load * 1e3,
                              seconds_.prepare * 1e3, seconds_.search * 1e3));
  }
}

void Job::write_pictures(const Scenario& scenario, const Result& result, RenderOptions options) {
  options.title = inputs_.front() == "-" ? "" : formats::text_of(inputs_.front().filename());
  for (const Picture& picture : settings_->pictures) {
    options.limits = remaining();
    if (*options.limits.cancel) {
      throw LimitReached(Limit::cancelled);
    }
    options.limits.max_seconds *= share_for_extras;
    const std::string content = picture.render(scenario, result, options);
    // A pipe may never be read, and leaves nothing half written behind.
    std::optional<Watchdog::Pause> pause;
    if (std::error_code error; !is_fifo(picture.file, error)) {
      pause.emplace();
    }
    os::write_file(picture.file, content, inputs_);
  }
}

}  // namespace sidestep::cli
