#include "io/level/passes.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <queue>
#include <utility>

#include "io/schema/areas.hpp"

namespace sidestep::foreign {
namespace {

/// The longest chain of ambiguities is a project's files, their walls, a class, its properties and its ties.
constexpr int most_passes = 12;

/// Settings with one subject replace one another.
std::string subject_of(const Ambiguity::Setting& setting) {
  const auto& [option, value] = setting;
  if (option == "--role") {
    return concat(option, ' ', folded(value.substr(0, value.rfind('='))));
  }
  return option == "--accept" ? concat(option, ' ', value) : option;
}

void take_setting(const Ambiguity::Setting& setting, LoadOptions& options) {
  const auto& [option, value] = setting;
  if (option == "--role") {
    const std::size_t sign = value.rfind('=');
    options.roles[value.substr(0, sign)] = value.substr(sign + 1);
  } else if (option == "--accept") {
    options.accept.push_back(value);
  } else {
    (option == "--walls" ? options.walls : options.level) = value;
  }
}

std::string guess_warning(const LevelAmbiguity& asked) {
  const auto& [option, value] = asked.setting;
  const std::string words = concat(option, ' ', shell_word(value));
  if (option == "--accept") {
    return concat(asked.message(), "; ", words, " confirms this");
  }
  return concat(asked.message(), asked.is_guessed ? "; read as with " : "; read without the suggested ", words);
}

/// The map, with walls wherever the level's agents could get if every door were open and nothing were deadly.
Grid unreached_floor(const Scenario& level, Loader& loader) {
  loader.charge_grid(level.grid.width(), level.grid.height());
  Grid unreached = level.grid;
  std::multimap<std::pair<int, int>, Cell> links;
  for (const Link& link : level.links) {
    links.emplace(std::pair{link.from.x, link.from.y}, link.to);
    links.emplace(std::pair{link.to.x, link.to.y}, link.from);
  }
  std::queue<Cell> waiting;
  const auto enter = [&](Cell cell) {
    if (unreached.is_floor(cell)) {
      unreached.set_wall(cell);
      waiting.push(cell);
    }
  };
  std::ranges::for_each(level.agents, enter, &Agent::start);
  const bool has_diagonals = std::ranges::count(level.agents, 8, &Agent::moves) > 0;
  for (; !waiting.empty(); waiting.pop()) {
    loader.spend(4);
    const auto [x, y] = waiting.front();
    for (const Cell next : CellsIn{{x - 1, y - 1, 3, 3}}) {
      if (has_diagonals || next.x == x || next.y == y) {
        enter(next);
      }
    }
    for (auto [link, end] = links.equal_range({x, y}); link != end; ++link) {
      enter(link->second);
    }
  }
  return unreached;
}

class LevelPasses {
 public:
  LevelPasses(const Source& source, Loader& loader) : source_(&source), loader_(&loader), options_(loader.options()) {}

  Scenario settle(const std::function<Scenario(LevelContext&)>& read) && {
    for (int count = 1; read_once(read) && count < most_passes; ++count) {
    }
    for (auto& [subject, ambiguity] : ambiguities_) {
      // A later reading may have found a better value for the same option.
      const Ambiguity::Setting& setting = taken_.at(subject);
      ambiguity.settings = {setting};
      loader_->note_ambiguity(std::move(ambiguity));
    }
    if (ambiguities_.empty()) {
      for (const std::vector<std::string>* list : {&guesses_, &warnings_}) {
        std::ranges::for_each(*list, [&](const std::string& warning) { loader_->warn(warning); });
      }
    }
    if (error_) {
      std::rethrow_exception(error_);
    }
    return std::move(scenario_);
  }

 private:
  /// True if it has taken an option with which another reading may differ.
  bool read_once(const std::function<Scenario(LevelContext&)>& read) {
    const LoadOptions options = options_;
    return loader_->with_options(options, [&] {
      LevelContext level{source_, loader_};
      try {
        error_ = nullptr;
        scenario_ = read(level);
      } catch (const InputError&) {
        error_ = std::current_exception();
      }
      warnings_ = level.remarks.warnings();
      return options.guess ? guess(level.remarks) : ask(level.remarks);
    });
  }

  /// False if the setting was taken before.
  bool take(const Ambiguity::Setting& setting) {
    if (std::exchange(taken_[subject_of(setting)], setting) == setting) {
      return false;
    }
    take_setting(setting, options_);
    return true;
  }

  bool guess(const Remarks& remarks) {
    bool has_changed = false;
    for (const LevelAmbiguity& asked : remarks.ambiguities()) {
      const bool is_taken = asked.is_guessed && take(asked.setting);
      (is_taken ? guesses_ : warnings_).push_back(guess_warning(asked));
      has_changed = has_changed || is_taken;
    }
    return has_changed;
  }

  /// Any floor cell counts if the level has no agent, or a scenario may add some. The first call fills `unreached`.
  bool can_reach_any(const Cells& cells, std::optional<Grid>& unreached) const {
    if (!unreached && !scenario_.agents.empty() && !loader_->is_within_scenario()) {
      unreached = unreached_floor(scenario_, *loader_);
    }
    for (const Cells on_map = within(cells, area_of(scenario_.grid)); const Rect rect : on_map.rects()) {
      for (const Cell cell : CellsIn{rect, &loader_->meter()}) {
        if (scenario_.grid.is_floor(cell) && !(unreached && unreached->is_floor(cell))) {
          return true;
        }
      }
    }
    return false;
  }

  /// Asks about the ambiguities of the earliest stage that has any that matter.
  bool ask(const Remarks& remarks) {
    std::optional<Grid> unreached;
    std::map<LevelAmbiguity::Stage, std::vector<const LevelAmbiguity*>> stages;
    bool has_changed = false;
    for (const LevelAmbiguity& asked : remarks.ambiguities()) {
      if (!error_ && asked.cells && !can_reach_any(*asked.cells, unreached)) {
        warnings_.push_back(asked.message() + "; no agent can get there");
        has_changed = (asked.is_guessed && take(asked.setting)) || has_changed;
      } else if (!asked_.contains(asked.setting.value + asked.message())) {
        stages[asked.stage].push_back(&asked);
      }
    }
    if (stages.empty()) {
      return has_changed;
    }
    for (const LevelAmbiguity* asked : stages.begin()->second) {
      asked_.insert(asked->setting.value + asked->message());
      ambiguities_.emplace_back(subject_of(asked->setting), Ambiguity{asked->message()});
      has_changed = (take(asked->setting) && asked->setting.option != "--accept") || has_changed;
    }
    return has_changed || stages.size() > 1;
  }

  const Source* source_;
  Loader* loader_;
  /// With the settings that have been taken.
  LoadOptions options_;
  std::map<std::string, Ambiguity::Setting> taken_;
  std::set<std::string> asked_;
  /// Each with the subject of its setting.
  std::vector<std::pair<std::string, Ambiguity>> ambiguities_;
  std::vector<std::string> guesses_;
  // Of the last reading.
  Scenario scenario_;
  std::vector<std::string> warnings_;
  std::exception_ptr error_;
};

}  // namespace

Scenario read_level(const Source& source, Loader& loader, const std::function<Scenario(LevelContext&)>& read) {
  return LevelPasses(source, loader).settle(read);
}

}  // namespace sidestep::foreign
