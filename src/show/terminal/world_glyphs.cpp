#include "show/terminal/world_glyphs.hpp"

#include <algorithm>

#include "core/model/route.hpp"

namespace sidestep::terminal {

WorldGlyphs::WorldGlyphs(Canvas& canvas, const Scenario& scenario, std::span<const report::Key> keys,
                         std::vector<bool> held)
    : canvas_(&canvas), hazards_(scenario.hazards), held_(std::move(held)) {
  render::for_each_mark(scenario, keys, {}, [&](render::Mark mark) { marks_.push_back(std::move(mark)); });
  const Options limits;
  Budget budget(limits);
  Meter meter(budget);
  int index = 0;
  for (const report::Surface& surface : report::surfaces_of(scenario, 1, meter)) {
    if (const int mark = render::ground_mark_of(surface); mark != render::absent) {
      canvas.put({index % scenario.grid.width(), index / scenario.grid.width()}, render::ground_marks()[mark].glyph);
    }
    ++index;
  }
}

bool WorldGlyphs::holds_key_of(std::size_t mark) const {
  return marks_[mark].figure.key != render::absent && held_[marks_[mark].figure.key];
}

const Mover* WorldGlyphs::mover_of(std::size_t mark) const {
  return mark < hazards_.size() ? std::get_if<Mover>(&hazards_[mark]) : nullptr;
}

void WorldGlyphs::draw(std::size_t mark) const {
  const auto& [figure, usual, with_key] = marks_[mark];
  const Glyph& glyph = with_key && holds_key_of(mark) ? *with_key : usual;
  for (const Rect rect : figure.cells) {
    canvas_->put_on_floor(rect, glyph);
  }
  const Mover* const mover = mover_of(mark);
  if (const std::optional<Cell> first = mover == nullptr ? std::nullopt : Route(*mover).place_after(mover->phase)) {
    canvas_->put(*first, glyph);
  }
}

void WorldGlyphs::draw_hazards(const std::function<bool(const std::string&)>& is_shown) const {
  // The routes of more movers than this would hide the map.
  constexpr std::size_t few_hazards = 30;
  std::vector<std::size_t> shown;
  for (std::size_t mark = 0; mark < hazards_.size(); ++mark) {
    shown.resize(shown.size() + (is_shown(marks_[mark].figure.name) ? 1 : 0), mark);
  }
  for (const std::size_t mark : shown) {
    if (const Mover* const mover = mover_of(mark); mover != nullptr && shown.size() <= few_hazards) {
      const Route route(*mover);
      for (const Visit& visit : route.visits()) {
        canvas_->put(visit.cell, {"~", "", holds_key_of(mark) ? colours::faint : colours::danger, "mover's route"});
      }
    }
  }
  std::for_each(shown.begin(), shown.end(), [&](std::size_t mark) { draw(mark); });
}

void WorldGlyphs::draw_fixtures() const {
  for (std::size_t mark = 0; mark < marks_.size(); ++mark) {
    if (mark >= hazards_.size() || holds_key_of(mark)) {
      draw(mark);
    }
  }
}

}  // namespace sidestep::terminal
