// What one reading of a level has to say: warnings, and ambiguities that may decide a verdict.
// Each lists what it is about, so that a level with a thousand such things gets one line.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/import/common.hpp"

namespace sidestep::foreign {

struct LevelAmbiguity {
  /// Settling one can remove or change those of later stages.
  enum class Stage { files, walls, roles, details };

  /// With its file and line.
  std::string finding;
  /// The option that chooses the suggested reading.
  Ambiguity::Setting setting;
  std::set<std::string> items{};
  /// Other ways to settle it.
  std::string advice{};
  /// If set, it matters only if an agent can get to one of these.
  std::optional<Cells> cells{};
  /// The option `guess` takes the suggestion. Otherwise it keeps the level as it was just read.
  bool is_guessed = false;
  Stage stage = Stage::roles;

  /// "FILE: FINDING: ITEM, ITEM; ADVICE".
  [[nodiscard]] std::string message() const;
};

class Remarks {
 public:
  Remarks(const Source& source, Loader& loader) : source_(&source), loader_(&loader) {}

  /// The warning will read "FINDING: ITEM, ITEM; ADVICE". A repeated item counts once.
  void add(std::string finding, std::string item, std::string advice = "");
  /// A warning of its own.
  void add_at(Place place, std::string_view warning);

  /// Adds an item to the ambiguity that has this finding and setting, which lasts as long as this does.
  LevelAmbiguity& ask(Place place, const std::string& finding, std::string item, Ambiguity::Setting setting);
  /// The same, for one that matters only on the cells that the caller adds to it.
  LevelAmbiguity& ask_locally(const std::string& finding, std::string item, Ambiguity::Setting setting);
  /// Asks about a reading that `--accept NAME` confirms. Does nothing if that has been given.
  void ask_to_accept(const std::string& name, const std::string& finding, std::string item, std::string advice = "");

  [[nodiscard]] const std::deque<LevelAmbiguity>& ambiguities() const { return ambiguities_; }
  [[nodiscard]] std::deque<LevelAmbiguity>& ambiguities() { return ambiguities_; }
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  const Source* source_;
  Loader* loader_;
  std::vector<std::string> placed_;
  std::map<std::pair<std::string, std::string>, std::set<std::string>> items_;
  std::deque<LevelAmbiguity> ambiguities_;
  std::map<std::pair<std::string, std::string>, LevelAmbiguity*> by_finding_;
};

}  // namespace sidestep::foreign
