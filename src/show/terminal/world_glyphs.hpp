// A scenario's marks, drawn on a canvas.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "show/terminal/canvas.hpp"

namespace sidestep::terminal {

/// A scenario as it stands for an agent at the end of its plan. The canvas and the scenario must outlive it.
class WorldGlyphs {
 public:
  /// Draws the terrain. `held` has an entry for each key.
  WorldGlyphs(Canvas& canvas, const Scenario& scenario, std::span<const report::Key> keys, std::vector<bool> held);

  /// Where each hazard whose name passes the test starts and runs; what it covers at each tick takes a replay to show.
  void draw_hazards(const std::function<bool(const std::string&)>& is_shown) const;
  /// The hazards that are switched off and all other marks, which go on top of routes.
  void draw_fixtures() const;

 private:
  [[nodiscard]] bool holds_key_of(std::size_t mark) const;
  /// Null unless the mark is a mover's.
  [[nodiscard]] const Mover* mover_of(std::size_t mark) const;
  void draw(std::size_t mark) const;

  Canvas* canvas_;
  std::span<const Hazard> hazards_;
  std::vector<render::Mark> marks_;
  std::vector<bool> held_;
};

}  // namespace sidestep::terminal
