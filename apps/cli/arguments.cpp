// The one file that uses CLI11. Only the command that runs is described to it, which keeps start-up short.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "command.hpp"
#include "io/text/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::cli {
namespace {

/// Leaves out CLI11's remarks on types and counts.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(const Command& command) : command_(&command) {
    column_width(26);
    label("Positionals", "Arguments");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() || option->get_type_name().empty() ? "" : ' ' + option->get_type_name();
  }

  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
    std::string text = CLI::Formatter::make_help(app, std::move(name), mode);
    for (auto gap = text.find("\n\n\n"); gap != std::string::npos; gap = text.find("\n\n\n", gap)) {
      text.erase(gap, 1);
    }
    return text;
  }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    std::string usage = formats::concat("\nUsage: sidestep ", command_->name);
    for (const Operand& operand : command_->operands) {
      if (!operand.name.empty()) {
        usage += operand.required ? formats::concat(' ', operand.name) : formats::concat(" [", operand.name, ']');
        usage += operand.repeats ? "..." : "";
      }
    }
    return usage + ((command_->sets & takes::stress) != 0 ? " [OPTIONS] -- COMMAND...\n" : " [OPTIONS]\n");
  }

 private:
  const Command* command_;
};

const char* heading_of(const Flag& flag) {
  if (flag.set == takes::other_files) {
    return "Other tools' files";
  }
  return flag.set == takes::limits ? "Limits" : "Options";
}

void add_option(CLI::App& app, const Flag& flag, std::vector<Choice>& choices) {
  const auto record = [&flag, &choices](const CLI::results_t& values) {
    for (const std::string& value : values) {
      choices.push_back({&flag, value});
    }
    return true;
  };
  CLI::Option* option = app.add_option(std::string(flag.name), record, std::string(flag.help));
  option->group(heading_of(flag))->type_name(std::string(flag.value))->take_all();
  if (flag.value.empty()) {
    option->expected(0)->disable_flag_override();
  }
}

[[noreturn]] void fail_usage(const Command& command, const std::string& cause) {
  throw InputError(formats::concat(cause, "; see 'sidestep ", command.name, " --help'"));
}

[[noreturn]] void fail_on_extra(const Command& command, std::string_view word) {
  if (word.size() < 2 || word.front() != '-') {
    fail_usage(command, formats::concat(formats::in_quotes(word), " is one argument too many"));
  }
  const std::string_view name = formats::take_until(word, '=');
  std::vector<std::string_view> known;
  for (const Flag& flag : flags()) {
    if ((flag.set & command.sets) != 0) {
      known.push_back(flag.name);
    }
  }
  fail_usage(command, formats::concat(command.name, " has no option ", formats::in_quotes(name), " (the nearest is ",
                                      formats::nearest_word(name, known), ')'));
}

}  // namespace

Arguments parse_arguments(const Command& command, std::vector<std::string> words) {
  Arguments arguments;
  CLI::App app(formats::concat(command.summary, '.'));
  app.allow_extras();
  app.set_help_flag("-h,--help", "Show this help");
  for (const Operand& operand : command.operands) {
    const auto record = [&arguments](const CLI::results_t& values) {
      arguments.operands.push_back(values.front());
      return true;
    };
    if (!operand.name.empty()) {
      app.add_option(std::string(operand.name), record, std::string(operand.help));
    }
  }
  for (const Flag& flag : flags()) {
    if ((flag.set & command.sets) != 0) {
      add_option(app, flag, arguments.choices);
    }
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    app.formatter(std::make_shared<HelpFormatter>(command));
    return {.help = formats::concat(formats::trimmed_end(app.help()), "\n\n", command.notes)};
  } catch (const CLI::ArgumentMismatch& error) {
    // CLI11 says "--threads: 1 required N missing".
    std::string_view cause = error.what();
    fail_usage(command, cause.ends_with("missing") ? formats::concat(formats::take_until(cause, ':'), " needs a value")
                                                   : std::string(cause));
  } catch (const CLI::ParseError& error) {
    fail_usage(command, error.what());
  }
  // Further files are taken from here, since CLI11 would read "[a,b]" in a list of them as two.
  bool options_ended = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--") {
      options_ended = true;
    } else if (command.operands.front().repeats && (options_ended || word == "-" || !word.starts_with('-'))) {
      arguments.operands.push_back(word);
    } else {
      fail_on_extra(command, word);
    }
  }
  if (const std::size_t given = arguments.operands.size(); given < command.operands.size()) {
    if (const Operand& next = command.operands.at(given); next.required && !next.name.empty()) {
      fail_usage(command, formats::concat(command.name, " needs a ", next.name));
    }
  }
  return arguments;
}

}  // namespace sidestep::cli
