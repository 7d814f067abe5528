// A level's starts, with their goals and stops.
#include "core/model/validate.hpp"
#include "io/level/steps.hpp"
#include "io/schema/areas.hpp"
#include "io/schema/names.hpp"

namespace sidestep::foreign {
namespace {

struct LevelStop {
  Cells cells;
  std::optional<Tick> order;
  Tick dwell;
};

/// What one agent has to do, or what all have that have none of their own.
struct Errands {
  Cells goal{};
  std::vector<LevelStop> stops{};
  std::vector<Cells> collect{};
};

class AgentMaker {
 public:
  AgentMaker(std::span<LevelObject> objects, Ties& ties, LevelContext& level)
      : objects_(objects), ties_(&ties), level_(&level) {
    Names names;
    for (std::size_t i = 0; i < objects.size(); ++i) {
      if (const LevelObject& object = objects[i]; object.role == Role::start) {
        const std::string name = names.claim(object.name.empty() ? concat("agent", starts_.size()) : object.name);
        starts_.emplace(i, Start{name});
        by_name_.emplace(name, i);
      }
    }
  }

  void add_errand(std::size_t index, const Cells& cells) {
    LevelObject& object = objects_[index];
    const auto [order, dwell] = object.place.blame(object.title(), [&] {
      return object.role == Role::stop
                 ? std::pair{take_integer(object.properties, "order"), take_integer(object.properties, "dwell")}
                 : std::pair<std::optional<Tick>, std::optional<Tick>>{};
    });
    for (Errands* errands : take_owners(index)) {
      ties_->count(cells.rects().size(), index);
      if (object.role == Role::goal) {
        errands->goal.add(cells);
      } else if (object.role == Role::stop) {
        errands->stops.push_back({cells, order, dwell.value_or(0)});
      } else {
        errands->collect.push_back(cells);
      }
    }
  }

  void add_agents(Scenario& scenario) {
    const bool ground_drains = std::ranges::any_of(scenario.terrain, [](const Terrain& it) { return it.drain > 0; });
    for (const auto& [index, start] : starts_) {
      LevelObject& object = objects_[index];
      Agent agent = errands_of(index);
      object.place.blame(object.title(), [&] {
        agent.start = standing_cell(object, scenario.grid);
        settle_size(object, agent, scenario.grid);
        take_properties(object.properties, agent);
      });
      settle_energy(object, agent, ground_drains);
      object.place.blame("", [&] { validate(agent, scenario.grid, {}, level_->loader->may_be_wall()); });
      for (const std::string& warning : warnings_about(agent, scenario.grid)) {
        remarks_->add_at(object.place, warning);
      }
      level_->loader->charge(2 * sizeof(Agent));
      scenario.agents.push_back(std::move(agent));
    }
    if (starts_.empty() && !common_.goal.empty()) {
      if (level_->loader->options().for_travel && !level_->loader->is_within_scenario()) {
        const Rect first = common_.goal.rects().front();
        scenario.agents.push_back({.start = {first.x, first.y}, .goal = common_.goal});
      }
      scenario.places.emplace("goal", std::move(common_.goal));
    }
    if (starts_.empty() && !(common_.stops.empty() && common_.collect.empty())) {
      remarks_->add("without a start, these roles are ignored", "stop, collect");
    }
  }

 private:
  struct Start {
    std::string name;
    Errands own{};
  };

  /// A start that is drawn large may be a giant, or only an area to appear in. A long one is usually a tall sprite.
  void settle_size(LevelObject& object, Agent& agent, const Grid& grid) {
    if (const std::optional<Rect> body = take_size(object, grid)) {
      agent.size = {body->width, body->height};
      agent.start = agent.size == Size{} ? agent.start : Cell{body->x, body->y};
      return;
    }
    const auto [low, high] = extent_of(object.shape);
    const Point drawn = high - low;
    if (object.shape.kind != Shape::Kind::area || std::max(drawn.x, drawn.y) <= two_cells) {
      return;
    }
    const std::string size = concat(whole_cells(drawn.x + 0.01), 'x', whole_cells(drawn.y + 0.01));
    LevelObject sized{.place = object.place, .shape = object.shape};
    set_property(sized.properties, "size", size);
    const std::optional<Rect> body = take_size(sized, grid);
    const bool fits = body && common_part(*body, area_of(grid)) == body && !has_any(grid, *body, false);
    const std::string finding = "starts are drawn larger than a cell, but stand on one";
    if (fits && std::min(drawn.x, drawn.y) > two_cells) {
      LevelAmbiguity& asked = remarks_->ask(object.place, finding, object.title(),
                                            level_->roles.setting(object.name_in_roles(), "start:" + size));
      asked.advice = "the role start:1x1 keeps them so";
      asked.stage = LevelAmbiguity::Stage::details;
    } else if (fits) {
      remarks_->add(finding, object.title(), "the property 'size' makes them larger");
    }
  }

  void settle_energy(const LevelObject& object, Agent& agent, bool ground_drains) {
    if (ground_drains && !agent.energy) {
      ask_about_energy(object, *level_);
    } else if (agent.energy && !ground_drains && agent.drain == 0 && !level_->loader->is_within_scenario()) {
      // It would change no answer, but some questions would refuse it.
      remarks_->add("nothing drains the energy of", object.title());
      agent.energy = agent.max_energy = std::nullopt;
    }
  }

  std::vector<Errands*> take_owners(std::size_t index) {
    LevelObject& object = objects_[index];
    const auto entry = object.properties.extract("agent");
    if (!entry || entry.mapped().text.empty()) {
      return {&common_};
    }
    const Property& property = entry.mapped();
    const std::string_view role = word_of(object.role.value_or(Role::goal));
    if (property.references.empty()) {
      const auto named = by_name_.find(property.text);
      if (named == by_name_.end()) {
        object.place.fail(concat("a ", role, " is for ", in_quotes(property.text), ", but no start has that name"));
      }
      return {&starts_.at(named->second).own};
    }
    std::vector<Errands*> owners;
    for (const std::size_t target : ties_->named_in(property, index)) {
      if (!starts_.contains(target)) {
        object.place.fail(concat("a ", role, " is for ", objects_[target].title(), ", which is not a start"));
      }
      owners.push_back(&starts_.at(target).own);
    }
    return owners;
  }

  Agent errands_of(std::size_t index) {
    const auto& [name, own] = starts_.at(index);
    Agent agent{.name = name,
                .goal = own.goal.empty() ? common_.goal : own.goal,
                .collect = own.collect.empty() ? common_.collect : own.collect};
    std::vector<LevelStop> stops = own.stops.empty() ? common_.stops : own.stops;
    std::ranges::stable_sort(stops, [](const auto& a, const auto& b) { return a.order < b.order; });
    for (std::size_t i = 0; i < stops.size(); ++i) {
      if (i > 0 && (!stops[i - 1].order || stops[i - 1].order == stops[i].order)) {
        remarks_->ask_to_accept("stop-order", "stops are taken as the file lists them for", in_quotes(name),
                                "the property 'order' ranks them");
      }
      if (stops[i].dwell != 0) {
        agent.dwell.resize(i);
        agent.dwell.push_back(stops[i].dwell);
      }
      ties_->count(stops[i].cells.rects().size(), index);
      agent.via.push_back(std::move(stops[i].cells));
    }
    ties_->count(agent.goal.rects().size(), index);
    for (const Cells& cells : agent.collect) {
      ties_->count(cells.rects().size(), index);
    }
    return agent;
  }

  std::span<LevelObject> objects_;
  Ties* ties_;
  LevelContext* level_;
  Remarks* remarks_ = &level_->remarks;
  std::map<std::size_t, Start> starts_;
  std::map<std::string, std::size_t> by_name_;
  Errands common_;
};

}  // namespace

void take_agents(std::span<LevelObject> objects, const CellsOfObject& cells_of_object, Ties& ties, Scenario& scenario,
                 LevelContext& level) {
  AgentMaker maker(objects, ties, level);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (const auto role = objects[i].role; role == Role::goal || role == Role::stop || role == Role::collect) {
      maker.add_errand(i, cells_of_object(objects[i]));
    }
  }
  maker.add_agents(scenario);
}

}  // namespace sidestep::foreign
