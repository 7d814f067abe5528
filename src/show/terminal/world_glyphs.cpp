#include "show/terminal/world_glyphs.hpp"

#include <algorithm>
#include <array>

#include "core/model/route.hpp"
#include "core/model/validate.hpp"
#include "show/words/surfaces.hpp"

namespace sidestep::terminal {
namespace {

/// The tracks of more movers than this would hide the map.
constexpr std::size_t few_hazards = 30;

constexpr Colour ground_colour = "2;33";
constexpr Colour link_colour = "1;34";
constexpr Colour key_colour = "1;33";

/// 1 to 9, then a to z, then none.
char suffix_for(std::size_t index) {
  constexpr std::string_view signs = "123456789abcdefghijklmnopqrstuvwxyz ";
  return signs[std::min(index, signs.size() - 1)];
}

Glyph one_way_glyph(report::Ways arrows) {
  constexpr std::array<const char*, 4> ascii{")", "u", "(", "n"};
  constexpr std::array<const char*, 4> unicode{"▹", "▿", "◃", "▵"};
  for (std::size_t way = 0; way < ascii.size(); ++way) {
    if (arrows == 1U << way) {
      return {ascii.at(way), unicode.at(way), ground_colour, "one way"};
    }
  }
  return {"%", "", ground_colour, "some ways only"};
}

Glyph gate_glyph(const Gate& gate, std::optional<std::size_t> key, bool is_held) {
  const Colour colour = key ? key_colour : colours::door;
  const char suffix = key ? suffix_for(*key) : ' ';
  if (is_held || gate.shut.empty()) {
    return {"_", "", colour, is_held ? "gate, opened" : "gate, open", suffix};
  }
  return {"+", "", colour, gate.shut == Gate{}.shut ? "gate, shut" : "gate, shut at times", suffix};
}

struct HazardGlyphs {
  Canvas& canvas;
  const Grid& grid;
  bool switched_off;

  [[nodiscard]] Glyph or_off(Glyph glyph) const {
    return switched_off ? Glyph{"x", "", colours::faint, "hazard, switched off"} : std::move(glyph);
  }
  [[nodiscard]] Glyph source() const { return or_off({"*", "", colours::bad, "spreads from here"}); }

  void track(const Mover& mover) const {
    const Route route(mover);
    const Glyph glyph{"~", "", switched_off ? colours::faint : colours::danger, "mover's route"};
    for (const Visit& visit : route.visits()) {
      canvas.put(visit.cell, glyph);
    }
  }

  void operator()(const Spread& spread) const { canvas.put_on_floor(spread.sources, source()); }

  void operator()(const Timed& timed) const {
    canvas.put_on_floor(timed.cells, or_off({"=", "", colours::door, "timed hazard"}));
  }

  void operator()(const Mover& mover) const {
    if (const std::optional<Cell> first = Route(mover).place_after(mover.phase)) {
      canvas.put(*first, or_off({"@", "", colours::bad, "mover's start"}));
    }
  }

  void operator()(const Onset& onset) const {
    const Tick first = *std::min_element(onset.ticks.begin(), onset.ticks.end());
    for (int i = 0; first != forever && i < static_cast<int>(onset.ticks.size()); ++i) {
      if (onset.ticks[i] == first) {
        canvas.put_on_floor(Cell{i % grid.width(), i / grid.width()}, source());
      }
    }
  }
};

}  // namespace

bool WorldGlyphs::holds(const Cells& key) const {
  const auto index = report::find_key(keys_, key);
  return index && held_[*index];
}

void WorldGlyphs::draw_terrain() const {
  const Options limits;
  Budget budget(limits);
  Meter meter(budget);
  int index = 0;
  for (const report::Surface& surface : report::surfaces_of(*scenario_, 1, meter)) {
    const Cell cell{index % scenario_->grid.width(), index / scenario_->grid.width()};
    if (surface.is_one_way()) {
      canvas_->put(cell, one_way_glyph(surface.arrows()));
    } else if (surface.cost != Cost{}) {
      canvas_->put(cell, {":", "░", ground_colour, "slow ground"});
    }
    ++index;
  }
}

void WorldGlyphs::draw_hazards(const std::function<bool(const std::string&)>& is_shown) const {
  std::vector<std::pair<const Hazard*, HazardGlyphs>> shown;
  for (const Hazard& hazard : scenario_->hazards) {
    if (is_shown(name_of(hazard))) {
      shown.emplace_back(&hazard, HazardGlyphs{*canvas_, scenario_->grid, holds(until_of(hazard))});
    }
  }
  for (const auto& [hazard, glyphs] : shown) {
    if (const auto* mover = std::get_if<Mover>(hazard); mover != nullptr && shown.size() <= few_hazards) {
      glyphs.track(*mover);
    }
  }
  for (const auto& [hazard, glyphs] : shown) {
    std::visit(glyphs, *hazard);
  }
}

void WorldGlyphs::draw_fixtures() const {
  for (const Hazard& hazard : scenario_->hazards) {
    if (holds(until_of(hazard))) {
      std::visit(HazardGlyphs{*canvas_, scenario_->grid, true}, hazard);
    }
  }
  std::size_t index = 0;
  for (const Link& link : scenario_->links) {
    const char suffix = suffix_for(index++);
    const Glyph end{"L", "≡", link_colour, "link", suffix};
    canvas_->put(link.to, link.both_ways ? end : Glyph{"l", "", link_colour, "far end of a one-way link", suffix});
    canvas_->put(link.from, end);
  }
  for (const Gate& gate : scenario_->gates) {
    canvas_->put_on_floor(gate.cells, gate_glyph(gate, report::find_key(keys_, gate.key), holds(gate.key)));
  }
  index = 0;
  for (const report::Key& key : keys_) {
    canvas_->put_on_floor(key.cells, {key.gates.empty() ? "!" : "k", "", key_colour, key.name(), suffix_for(index++)});
  }
}

}  // namespace sidestep::terminal
