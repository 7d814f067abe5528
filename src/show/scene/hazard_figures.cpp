// Hazards and gates as figures, and who is blamed for what.
#include <algorithm>
#include <unordered_map>

#include "core/model/validate.hpp"
#include "show/scene/scene_source.hpp"

namespace sidestep::render {
namespace {

Shape whole_shape(const Cells& cells) { return {cells.rects().begin(), cells.rects().end()}; }

/// A hazard's figure, but for what changes with time.
struct HazardFigure {
  const Grid& grid;

  Figure operator()(const Mover& /*mover*/) const { return {.kind = Kind::mover, .ink = Ink::mover}; }

  Figure operator()(const Timed& timed) const {
    return {.kind = Kind::timed, .ink = Ink::timed, .cells = whole_shape(timed.cells)};
  }

  Figure operator()(const Spread& spread) const {
    return {.kind = Kind::spread, .ink = Ink::spread, .cells = whole_shape(spread.sources)};
  }

  /// Its sources are the first few cells of floor that it takes.
  Figure operator()(const Onset& onset) const {
    constexpr std::size_t most_sources = 16;
    Figure figure{.kind = Kind::spread, .ink = Ink::spread};
    Tick first = forever - 1;
    for (int i = 0; i < std::ssize(onset.ticks); ++i) {
      if (const Cell cell{i % grid.width(), i / grid.width()}; onset.ticks[i] <= first && grid.is_floor(cell)) {
        figure.cells.resize(onset.ticks[i] < first ? 0 : std::min(figure.cells.size(), most_sources - 1));
        figure.cells.push_back({cell.x, cell.y});
        first = onset.ticks[i];
      }
    }
    return figure;
  }
};

Figure gate_figure(const SceneSource& source, const Gate& gate) {
  Figure figure{.kind = Kind::gate,
                .name = gate.name,
                .ink = Ink::gate,
                .cells = floor_shape(gate.cells, source.scenario.grid),
                .icon = gate.key.empty() ? Icon::bars : Icon::lock,
                .key = source.key_index(gate.key)};
  if (figure.key != absent) {
    pair_with_key(source, figure);
  }
  return figure;
}

void assign_blame(const SceneSource& source, Scene& scene) {
  const auto& fault = source.options.fault;
  // Agents and hazards may share a name.
  std::unordered_map<std::string_view, int> agents;
  std::unordered_map<std::string_view, int> others;
  for (int i = 0; i < std::ssize(scene.figures); ++i) {
    (i < std::ssize(scene.agents) ? agents : others).emplace(scene.figures[i].name, i);
  }
  const auto blame = [&](std::size_t agent, const auto& among, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (const auto found = among.find(name); found != among.end()) {
        scene.agents[agent].blames.push_back(found->second);
        scene.figures[found->second].blamed |= agent == source.followed;
      }
    }
  };
  if (fault) {
    const bool between_agents =
        fault->rule == Rule::collision || (fault->rule == Rule::swap && !others.contains(fault->hazard));
    blame(source.followed, agents, {fault->agent});
    blame(source.followed, between_agents ? agents : others, {fault->hazard});
  } else if (source.why() && !source.options.checked) {
    blame(source.followed, others, source.why()->blocking);
  }
  for (std::size_t agent = 0; agent < scene.agents.size() && !fault && !source.options.checked; ++agent) {
    if (source.answers[agent] != nullptr) {
      blame(agent, others, source.answers[agent]->blocking);
    }
  }
}

}  // namespace

void add_hazards_and_gates(const SceneSource& source, Scene& scene) {
  for (const Hazard& hazard : source.scenario.hazards) {
    Figure& figure = scene.figures.emplace_back(std::visit(HazardFigure{source.scenario.grid}, hazard));
    figure.name = name_of(hazard);
    figure.key = source.key_index(until_of(hazard));
  }
  for (const Gate& gate : source.scenario.gates) {
    scene.figures.push_back(gate_figure(source, gate));
  }
  if (!scene.agents.empty()) {
    assign_blame(source, scene);
  }
}

}  // namespace sidestep::render
