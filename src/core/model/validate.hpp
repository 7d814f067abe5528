// The rules and limits that a scenario's parts must meet. Cheap: a valid part costs no allocation.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/model/map_view.hpp"
#include "sidestep/error.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// An InputError about one key of a record, so that a reader can add the line.
class FieldError : public InputError {
 public:
  FieldError(std::string key, const std::string& message) : InputError(message), key_(std::move(key)) {}
  /// As in scenario files: "start", "route", …
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  std::string key_;
};

/// A FieldError about one entry of a scenario's list, such as "gates".
class EntryError : public FieldError {
 public:
  EntryError(const char* list, std::size_t position, const FieldError& error)
      : FieldError(error), list_(list), position_(position) {}
  [[nodiscard]] const char* list() const { return list_; }
  [[nodiscard]] std::size_t position() const { return position_; }

 private:
  const char* list_;
  std::size_t position_;
};

/// Which of an agent's cells may be walls: the start in a batch or a travel map, and the goal for `closest`.
struct MayBeWall {
  bool start = false;
  bool goal = false;
};

/// Each throws FieldError with a message that names the record. Only an agent and a link are tested against the walls.
/// `robot_radius` is the map's. A robot may start or end in a wall: it does not fit there, which is an answer.
void validate(const Agent& agent, const MapView& map, std::optional<double> robot_radius = {}, MayBeWall walls = {});
void validate(const Hazard& hazard, const MapView& map);
void validate(const Terrain& terrain, const MapView& map);
void validate(const Link& link, const MapView& map);
void validate(const Gate& gate, const MapView& map);
void validate(const Item& item, const MapView& map);
void validate(const Lever& lever, const MapView& map);
void validate(const Job& job, const MapView& map);
/// The cells of one key, such as "walls", of something that has no name, such as an "edit".
void validate(const Cells& cells, const MapView& map, const char* kind, const char* key);

/// The start, or a cell that the agent's size covers from there, if it is a wall or off the map.
[[nodiscard]] std::optional<Cell> wall_under(const Agent& agent, const MapView& map);

/// What a world has that an agent may name, and the tick of its last edit.
struct WorldParts {
  std::span<const Item> items;
  std::span<const Lever> levers;
  std::span<const Gate> gates;
  Tick since = 0;
};

/// Throws FieldError if a valid agent appears before `since`, or if its state names an item, a lever or a gate that
/// spends which the world lacks. O(1) if it names none.
void validate_in_world(const Agent& agent, const WorldParts& world);

/// Names the jobs, and tests them, their agents' names, `open_jobs` and `park`. Requires named agents.
/// Throws InputError, which is a FieldError or an EntryError where one key is at fault.
void name_and_validate_jobs(Scenario& scenario);

/// What holds between valid, named records: the floors lie side by side, no step is given by two links, no gate has a
/// hazard's name, and the costs and keys are within their joint limits. Throws FieldError, whose key is the scenario's,
/// or EntryError.
void validate_together(const Scenario& scenario);

/// A part of that: items and levers have names of their own, all that are named exist, gates that spend lie apart, and
/// the scenario's agents suit its slides and pass `validate_in_world`. Throws EntryError.
void validate_dungeon(const Scenario& scenario);

/// For a hazard that joins a world. Throws FieldError.
void require_known_levers(const Hazard& hazard, std::span<const Lever> levers, const MapView& map);

/// The same for a gate, which may also name items.
void require_known_names(const Gate& gate, std::span<const Item> items, std::span<const Lever> levers);

/// Which of these keys a world uses.
struct DungeonKeys {
  bool items = false;
  bool needs = false;
  bool spends = false;
  bool levers = false;
  bool while_ = false;
  bool unless = false;
  bool drain = false;
  bool refill = false;
  bool slide = false;

  [[nodiscard]] static DungeonKeys of(const Scenario& scenario);
};

/// Throws FieldError if the agent does not suit the world's slides or `stuck`, or if `fleet`, `dispatch` or `slack` is
/// asked about a key that it does not support. O(1).
void require_supported(const Agent& agent, DungeonKeys world, Question question);

/// Names the hazards and gates, and makes all the tests above that are not of agents.
void name_and_validate_world(Scenario& scenario);

/// The least denominator that all the costs have in common, or one above the limit on that.
[[nodiscard]] std::int64_t common_denominator(std::span<const Terrain> terrain, std::span<const Link> links);

[[nodiscard]] inline const Cells& until_of(const Hazard& hazard) {
  return std::visit([](const auto& kind) -> const Cells& { return kind.until; }, hazard);
}

[[nodiscard]] inline bool has_lever(const Hazard& hazard) {
  return std::visit([](const auto& kind) { return !kind.while_.empty() || !kind.unless.empty(); }, hazard);
}

/// Throws FieldError if a robot would be faster on a diagonal than straight on. Requires an agent from `with_body`.
void require_true_diagonals(const Agent& agent);

/// Throws FieldError if the agent has no goal. `question` is the command's name.
void require_goal(const Agent& agent, const char* question);

/// Give each unnamed entry its default name. Throw InputError if a name is repeated or there are too many entries.
void assign_names(std::span<Agent> agents);
void assign_names(std::span<Hazard> hazards);
void assign_names(std::span<Gate> gates);
void assign_names(std::span<Job> jobs);

/// Things that are legal but probably not meant, such as a route through a wall. Each requires a valid record.
[[nodiscard]] std::vector<std::string> warnings_about(const Agent& agent, const Grid& grid);
[[nodiscard]] std::vector<std::string> warnings_about(const Hazard& hazard, const Grid& grid);

}  // namespace sidestep
