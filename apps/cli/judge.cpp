// `judge`: the answers to a contest input.
#include <fmt/format.h>

#include "core/model/validate.hpp"
#include "io/contest/problem.hpp"
#include "io/document/limits.hpp"
#include "io/document/loader.hpp"
#include "io/text/source.hpp"
#include "job.hpp"
#include "os/file.hpp"
#include "os/memory.hpp"
#include "settings.hpp"

namespace sidestep::cli {
namespace {

class Judge {
 public:
  Judge(const Settings& settings, const contest::Problem& problem)
      : settings_(&settings), problem_(&problem), job_(settings) {}

  Exit run() {
    const std::string file = settings_->operands.size() > 1 ? settings_->operands[1] : "-";
    job_.note_input(formats::path_of(file));
    job_.require_writable_pictures();
    const Stopwatch stopwatch;
    read(file);
    job_.seconds().load = stopwatch.seconds() - job_.seconds().prepare - job_.seconds().search;
    if (settings_->only_case.value_or(keeps_one() ? 1 : 0) > cases_) {
      throw InputError(fmt::format("there is no case {}: the input has {}", settings_->only_case.value_or(1),
                                   counted(cases_, "case")));
    }
    if (keeps_one() && !settings_->only_case && cases_ > 1) {
      throw InputError(fmt::format("the input has {} cases; choose one with --case", cases_));
    }
    if (settings_->scenario) {
      output_ = settings_->json ? to_json(kept_) : to_yaml(kept_);
    }
    job_.print(output_);
    job_.write_pictures(kept_, result_);
    return Exit::found;
  }

 private:
  /// A scenario or a picture shows one case.
  [[nodiscard]] bool keeps_one() const { return settings_->scenario || !settings_->pictures.empty(); }

  void read(const std::string& file) {
    const contest::ReadOptions options{file == "-" ? "<stdin>" : file, settings_->origin.value_or(1)};
    const auto on_case = [this](Scenario&& scenario) { take_case(std::move(scenario)); };
    const std::filesystem::path path = formats::path_of(file);
    std::error_code error;
    std::optional<os::File> named;
    if (file != "-") {
      // Opening a pipe twice would lose its writer.
      named.emplace(is_regular_file(path, error) ? path : "", os::File::Mode::read);
    }
    const os::MappedFile mapped(named ? named->descriptor() : os::standard_input, limits::file_bytes);
    // The scanner itself takes a byte-order mark and any line ends.
    if (!mapped.bytes().empty() && formats::begins_as_utf8(mapped.bytes())) {
      problem_->read(mapped.bytes(), options, on_case);
      return;
    }
    const LoadOptions load = job_.load_options();
    problem_->read(formats::Loader(load).read_text(path).content(), options, on_case);
  }

  void take_case(Scenario&& scenario) {
    ++cases_;
    if (settings_->only_case.value_or(keeps_one() ? 1 : cases_) != cases_) {
      return;
    }
    if (keeps_one()) {
      assign_names(scenario.hazards);
      kept_ = scenario;
    }
    if (settings_->scenario && settings_->pictures.empty()) {
      return;
    }
    result_ = job_.ask(std::move(scenario), problem_->question, keeps_one());
    if (result_.verdict == Verdict::undecided) {
      const std::string searched = fmt::format(" after tick {}", result_.searched_through);
      Watchdog::set_last_words(
          nullptr, fmt::format("case {} is undecided{}", cases_, result_.searched_through < 0 ? "" : searched));
      throw LimitReached(*result_.limit);
    }
    output_ += contest::answer_line(*problem_, result_) + '\n';
  }

  const Settings* settings_;
  const contest::Problem* problem_;
  Job job_;
  std::int64_t cases_ = 0;
  /// Held back until the whole input has proved sound.
  std::string output_;
  Scenario kept_;
  Result result_;
};

}  // namespace

Exit run_judge(const Settings& settings) {
  const contest::Problem& problem = contest::problem_named(settings.operands.front());
  if (settings.json && !settings.scenario) {
    throw InputError("judge prints what a judge expects; --json goes with --scenario");
  }
  if (settings.origin && &problem != &contest::arcade) {
    throw InputError("--origin is for arcade: no other input has coordinates");
  }
  Watchdog::set_last_words(nullptr, "undecided");
  return Judge(settings, problem).run();
}

}  // namespace sidestep::cli
