#include "show/words/surfaces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace sidestep::report {

std::string Effects::words() const {
  constexpr std::array slides{"", "belt going right", "belt going down", "belt going left", "belt going up", "ice"};
  std::vector<std::string> parts{slides.at(static_cast<std::size_t>(slide)),
                                 drain > 0 ? fmt::format("drains {}", drain) : "",
                                 refill > 0 ? fmt::format("refills to {}", refill) : "",
                                 is_window ? "hides nothing"
                                 : is_bush ? "never seen"
                                           : ""};
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, ", "));
}

Ways Surface::arrows() const {
  // Where nothing goes straight through, as at a bend, the way out says most.
  const unsigned through = (enter & leave) != 0 || enter == 0 ? enter & leave : leave;
  const unsigned without_return = through & ~(through << 2U | through >> 2U);
  return static_cast<Ways>(without_return != 0 ? without_return : through);
}

namespace {

void cover_with(const Terrain& entry, bool is_floor, Surface& surface) {
  const auto ways_of = [](std::optional<Directions> ways, Ways old) {
    return ways ? static_cast<Ways>(bits_of(*ways)) : old;
  };
  const Effects old = surface.effects;
  if (!is_floor) {
    surface.effects.is_window = entry.sight ? entry.sight == Visibility::clear : old.is_window;
    return;
  }
  surface = {entry.cost.value_or(surface.cost),
             ways_of(entry.enter, surface.enter),
             ways_of(entry.leave, surface.leave),
             {.drain = static_cast<std::int32_t>(entry.drain.value_or(old.drain)),
              .refill = static_cast<std::int32_t>(entry.refill.value_or(old.refill)),
              .slide = entry.slide.value_or(old.slide),
              .is_bush = entry.sight ? entry.sight == Visibility::cover : old.is_bush}};
}

}  // namespace

std::vector<Surface> surfaces_of(const Scenario& scenario, int stride, Meter& meter) {
  const auto samples_before = [stride](int cell) { return (cell + stride - 1) / stride; };
  const std::size_t width = samples_before(scenario.grid.width());
  std::vector<Surface> surfaces(width * samples_before(scenario.grid.height()));
  for (const Terrain& entry : scenario.terrain) {
    for (const Rect rect : entry.cells.rects()) {
      for (int y = samples_before(rect.y); y < samples_before(rect.y + rect.height); ++y) {
        meter.spend(1 + rect.width / stride);
        for (int x = samples_before(rect.x); x < samples_before(rect.x + rect.width); ++x) {
          cover_with(entry, scenario.grid.is_floor({x * stride, y * stride}), surfaces[y * width + x]);
        }
      }
    }
  }
  return surfaces;
}

}  // namespace sidestep::report
