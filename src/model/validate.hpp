// The rules and limits that a scenario's parts must meet. Cheap: a valid part costs no allocation.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sidestep/error.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// An InputError about one key of an agent or hazard, so that a reader can add the line.
class FieldError : public InputError {
 public:
  FieldError(std::string key, const std::string& message) : InputError(message), key_(std::move(key)) {}
  /// As in scenario files: "start", "route", …
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  std::string key_;
};

/// Each throws FieldError with a message that names the agent or hazard.
void validate(const Agent& agent, const Grid& grid);
void validate(const Hazard& hazard, const Grid& grid);

/// Throws FieldError if the agent has no goal. `question` is the command's name.
void require_goal(const Agent& agent, const char* question);

/// Give each unnamed entry its default name. Throw InputError if a name is repeated or there are too many entries.
void assign_names(std::span<Agent> agents);
void assign_names(std::span<Hazard> hazards);

/// Things that are legal but probably not meant, such as a route through a wall. Requires a valid hazard.
[[nodiscard]] std::vector<std::string> warnings_about(const Hazard& hazard, const Grid& grid);

}  // namespace sidestep
