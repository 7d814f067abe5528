#include "show/words/surfaces.hpp"

namespace sidestep::report {

Ways Surface::arrows() const {
  // Where nothing goes straight through, as at a bend, the way out says most.
  const unsigned through = (enter & leave) != 0 || enter == 0 ? enter & leave : leave;
  const unsigned without_return = through & ~(through << 2U | through >> 2U);
  return static_cast<Ways>(without_return != 0 ? without_return : through);
}

std::vector<Surface> surfaces_of(const Scenario& scenario, int stride, Meter& meter) {
  const auto ways_of = [](std::optional<Directions> ways, Ways old) {
    return ways ? static_cast<Ways>(bits_of(*ways)) : old;
  };
  const auto samples_before = [stride](int cell) { return (cell + stride - 1) / stride; };
  const std::size_t width = samples_before(scenario.grid.width());
  std::vector<Surface> surfaces(width * samples_before(scenario.grid.height()));
  for (const Terrain& entry : scenario.terrain) {
    for (const Rect rect : entry.cells.rects()) {
      for (int y = samples_before(rect.y); y < samples_before(rect.y + rect.height); ++y) {
        meter.spend(1 + rect.width / stride);
        for (int x = samples_before(rect.x); x < samples_before(rect.x + rect.width); ++x) {
          if (Surface& surface = surfaces[y * width + x]; scenario.grid.is_floor({x * stride, y * stride})) {
            surface = {entry.cost.value_or(surface.cost), ways_of(entry.enter, surface.enter),
                       ways_of(entry.leave, surface.leave)};
          }
        }
      }
    }
  }
  return surfaces;
}

}  // namespace sidestep::report
