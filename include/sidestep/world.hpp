// A map and its hazards, prepared for questions.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sidestep/grid.hpp"
#include "sidestep/hazard.hpp"
#include "sidestep/options.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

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
