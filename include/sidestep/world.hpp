// A map and its hazards, prepared for questions.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "sidestep/grid.hpp"
#include "sidestep/hazard.hpp"
#include "sidestep/options.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// A change to a world. The removals come first, then the walls, the floor, the terrain and the additions.
struct Edit {
  /// The cells that become walls, and those that become floor.
  Cells walls{};
  Cells floor{};
  /// Painted over the terrain that is there.
  std::vector<Terrain> terrain{};
  std::vector<std::variant<Hazard, Gate, Link>> add{};
  /// The names of hazards and gates.
  std::vector<std::string> remove{};

  friend bool operator==(const Edit&, const Edit&) = default;
};

/// Never changes, so any number of threads may use one. Copies share storage.
class World {
 public:
  /// Throws InputError for a hazard that breaks a rule, and LimitReached if `options` stop the work.
  explicit World(Grid grid, std::vector<Hazard> hazards = {}, Rules rules = {}, const Options& options = {});

  /// The scenario's map, floors, terrain, links, gates, items, levers, hazards and rules. Throws likewise.
  [[nodiscard]] static World of(Scenario scenario, const Options& options = {});

  /// This world and one more hazard, whose name must be new; without one it takes the next free hazardN.
  /// Costs in proportion to the hazard's size, and shares the rest.
  [[nodiscard]] World with(Hazard hazard, const Options& options = {}) const;

  /// This world less one hazard, at a like cost, or with one gate always open. Throws InputError if none has the name.
  [[nodiscard]] World without(std::string_view name, const Options& options = {}) const;

  /// The world from `tick` on, which is not before `since`. Spreads keep their past, and hazards that are over are
  /// dropped. It costs in proportion to the change, and to the spreads that are under way. Throws as `with` does.
  [[nodiscard]] World edit(Tick tick, const Edit& change = {}, const Options& options = {}) const;

  /// The tick of its last edit, or 0.
  [[nodiscard]] Tick since() const;

  /// The whole world, without agents. `of` gives it back.
  [[nodiscard]] Scenario scenario() const;

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// False off the map.
  [[nodiscard]] bool is_floor(Cell cell) const;

  /// An edited world makes its grid and its terrain when they are first asked for.
  [[nodiscard]] const Grid& grid() const;
  [[nodiscard]] Rules rules() const;

  /// Copies of the hazards, all named, in the order in which they were added.
  [[nodiscard]] std::vector<Hazard> hazards() const;

  [[nodiscard]] const std::vector<Floor>& floors() const;
  [[nodiscard]] const std::vector<Terrain>& terrain() const;
  [[nodiscard]] const std::vector<Link>& links() const;
  /// All named.
  [[nodiscard]] const std::vector<Gate>& gates() const;
  [[nodiscard]] const std::vector<Item>& items() const;
  [[nodiscard]] const std::vector<Lever>& levers() const;
  /// As in a Scenario.
  [[nodiscard]] std::optional<double> robot_radius() const;
  [[nodiscard]] const std::vector<Pixels>& pixels() const;

 private:
  friend struct WorldAccess;
  struct State;
  explicit World(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace sidestep
