// A fixture for levels, which may be in doubt.
#pragma once

#include "foreign/importing.hpp"
#include "sidestep/planner.hpp"

namespace sidestep {

class Levels : public Importing {
 protected:
  Scenario guess(std::string_view content, LoadOptions options = {}) {
    options.guess = true;
    return read(content, std::move(options));
  }

  /// Requires a refusal, and reads the level again with the options that it suggests. `suggested` then lists them.
  Scenario settled(std::string_view content, LoadOptions options = {}) {
    suggested_.clear();
    try {
      read(content, options);
      ADD_FAILURE() << "the level is not in doubt";
    } catch (const InDoubt& doubt) {
      const std::string_view message = doubt.what();
      suggested_ = message.substr(message.rfind("\n  ") + 3);
      for (const Ambiguity& ambiguity : doubt.ambiguities()) {
        take(ambiguity.settings.at(0), options);
      }
    }
    return read(content, options);
  }

  [[nodiscard]] const std::string& suggested() const { return suggested_; }

  /// -1 if it is impossible.
  static Tick arrival(Scenario scenario) {
    const Result result = Planner().ask(std::move(scenario), Question::solve);
    return result.verdict == Verdict::found ? result.agents.at(0).tick.value() : -1;
  }

 private:
  static void take(const Ambiguity::Setting& setting, LoadOptions& options) {
    const auto& [option, value] = setting;
    if (option == "--role") {
      options.roles[value.substr(0, value.rfind('='))] = value.substr(value.rfind('=') + 1);
    } else if (option == "--accept") {
      options.accept.push_back(value);
    } else {
      (option == "--walls" ? options.walls : options.level) = value;
    }
  }

  std::string suggested_;
};

}  // namespace sidestep
