// What a scenario's map holds besides walls and agents, drawn on a canvas.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "show/terminal/canvas.hpp"
#include "show/words/keys.hpp"

namespace sidestep::terminal {

/// A scenario as it stands for an agent at the end of its plan. Its arguments must outlive it.
class WorldGlyphs {
 public:
  /// `held` has an entry for each key.
  WorldGlyphs(Canvas& canvas, const Scenario& scenario, std::span<const report::Key> keys, std::vector<bool> held)
      : canvas_(&canvas), scenario_(&scenario), keys_(keys), held_(std::move(held)) {}

  void draw_terrain() const;
  /// Where each hazard whose name passes the test starts and runs; what it covers at each tick takes a replay to show.
  void draw_hazards(const std::function<bool(const std::string&)>& is_shown) const;
  /// Links, gates, keys and the hazards that are switched off, which go on top of routes.
  void draw_fixtures() const;

 private:
  [[nodiscard]] bool holds(const Cells& key) const;

  Canvas* canvas_;
  const Scenario* scenario_;
  std::span<const report::Key> keys_;
  std::vector<bool> held_;
};

}  // namespace sidestep::terminal
