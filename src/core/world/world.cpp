#include "sidestep/world.hpp"

#include "core/model/limits.hpp"
#include "core/model/validate.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

template <class Make>
World made_within(const Options& options, Make make) {
  Budget budget(options);
  Reservation memory(budget);
  Meter meter(budget);
  return make(memory, meter);
}

auto find_gate(const std::vector<Gate>& gates, std::string_view name) {
  return std::find_if(gates.begin(), gates.end(), [name](const Gate& gate) { return gate.name == name; });
}

}  // namespace

std::vector<HazardOrGate> WorldAccess::all_dangers(const World& world) {
  std::vector<HazardOrGate> all;
  for (const Hazard* hazard : hazard_list(world).all()) {
    all.push_back({hazard});
  }
  const auto& [records, hazards] = *world.state_->gates;
  for (std::size_t i = 0; i < records.size(); ++i) {
    all.push_back({&hazards[i], &records[i]});
  }
  return all;
}

Dangers WorldAccess::no_dangers(const World& world, const Dangers::View& view, Reservation& memory, Budget& budget) {
  constexpr std::size_t most_kept = 4;
  constexpr std::size_t most_planes = 20;
  if (!view.body && view.size == Size{}) {
    return dangers(world).emptied(view);
  }
  const Ground& map = dangers(world).ground();
  memory.add(most_planes * map.layout().size() * sizeof(Tile));
  const World::State::RobotMap& robots = *world.state_->robot_map;
  const auto radius = view.body ? std::optional{view.body->radius} : std::nullopt;
  const bool diagonal = view.body && view.body->diagonal_cost;
  const std::tuple kind{radius, diagonal, view.size};
  const std::scoped_lock lock(robots.mutex);
  for (const auto& [kept_kind, ground] : robots.grounds) {
    if (kept_kind == kind) {
      return {ground, view};
    }
  }
  Meter meter(budget);
  robots.grounds.emplace_front(kind, radius
                                         ? std::make_shared<const Ground>(map, robots.pixels, *radius, diagonal, meter)
                                         : std::make_shared<const Ground>(map, view.size, meter));
  robots.grounds.resize(std::min(robots.grounds.size(), most_kept));
  return {robots.grounds.front().second, view};
}

std::shared_ptr<const Dangers> WorldAccess::make_dangers_for(const World& world, const Agent& agent,
                                                             Reservation& memory, Meter& meter) {
  const Dangers::View view = Dangers::View::of(agent);
  if (view == Dangers::View{}) {
    return dangers_for(world, agent, meter.budget());
  }
  const auto made = std::make_shared<Dangers>(no_dangers(world, view, memory, meter.budget()));
  made->add(all_dangers(world), memory, meter);
  return made;
}

std::shared_ptr<const Dangers> WorldAccess::dangers_for(const World& world, const Agent& agent, Budget& budget) {
  constexpr std::size_t most_kept = 4;
  const Dangers::View view = Dangers::View::of(agent);
  if (view == Dangers::View{}) {
    return {std::shared_ptr<void>(), &dangers(world)};
  }
  auto& [mutex, recent] = world.state_->widened;
  {
    const std::scoped_lock lock(mutex);
    for (const auto& [kept, peak_bytes] : recent) {
      if (kept->view() == view) {
        Reservation(budget).add(peak_bytes);
        return kept;
      }
    }
  }
  Budget part(&budget);
  Reservation memory(part);
  Meter meter(part);
  auto made = make_dangers_for(world, agent, memory, meter);
  const std::scoped_lock lock(mutex);
  recent.emplace_front(made, part.peak_bytes());
  recent.resize(std::min(recent.size(), most_kept));
  return made;
}

World WorldAccess::prepare(Scenario scenario, Reservation& memory, Meter& meter) {
  if (scenario.grid.width() == 0) {
    throw InputError("the map has no cells");
  }
  scenario.agents.clear();
  name_and_validate_world(scenario);
  const DungeonKeys dungeon_keys = DungeonKeys::of(scenario);
  meter.spend(8 * scenario.hazards.size());
  Dangers dangers(std::make_shared<const Ground>(scenario, memory, meter), {});
  auto gates = std::make_shared<World::State::Gates>();
  gates->records = std::move(scenario.gates);
  std::transform(gates->records.begin(), gates->records.end(), std::back_inserter(gates->hazards), as_hazard);
  auto robot_map = std::make_shared<World::State::RobotMap>();
  robot_map->robot_radius = scenario.robot_radius;
  robot_map->pixels = std::move(scenario.pixels);
  robot_map->cell_size = scenario.frame ? std::optional{scenario.frame->cell_size} : std::nullopt;
  const auto state =
      std::make_shared<World::State>(World::State{std::move(dangers), HazardList(std::move(scenario.hazards)),
                                                  std::move(gates), std::move(robot_map), dungeon_keys});
  World world(state);
  state->dangers.add(all_dangers(world), memory, meter);
  return world;
}

World WorldAccess::with(const World& world, std::vector<Hazard> hazards, Reservation& memory, Meter& meter) {
  if (hazard_list(world).size() + hazards.size() > limits::hazards) {
    throw InputError("a world has at most " + std::to_string(limits::hazards) + " hazards");
  }
  auto state = std::make_shared<World::State>(*world.state_);
  std::vector<HazardOrGate> added;
  for (Hazard& hazard : hazards) {
    if (name_of(hazard).empty()) {
      std::visit([&](auto& kind) { kind.name = state->hazard_list.free_name(); }, hazard);
    } else if (state->hazard_list.find(name_of(hazard)) != nullptr) {
      throw InputError("the world already has a hazard named '" + name_of(hazard) + "'");
    }
    if (find_gate(world.gates(), name_of(hazard)) != world.gates().end()) {
      throw InputError("the world already has a gate named '" + name_of(hazard) + "'");
    }
    validate(hazard, world.grid());
    require_known_levers(hazard, world.levers(), world.grid());
    added.push_back({&state->hazard_list.add(std::move(hazard))});
    meter.spend(32);
  }
  state->dangers.add(added, memory, meter);
  return World(std::move(state));
}

World WorldAccess::without(const World& world, std::string_view name, Reservation& memory, Meter& meter) {
  auto state = std::make_shared<World::State>(*world.state_);
  if (const Hazard* hazard = hazard_list(world).find(name)) {
    state->dangers.remove({hazard}, memory, meter);
    state->hazard_list.remove(name);
  } else if (const auto gate = find_gate(world.gates(), name); gate != world.gates().end()) {
    const auto index = gate - world.gates().begin();
    auto gates = std::make_shared<World::State::Gates>(*state->gates);
    state->dangers.remove({&gates->hazards[index], &*gate}, memory, meter);
    Gate& opened = gates->records[index];
    opened = {.name = opened.name, .cells = opened.cells, .shut = {}, .opaque = opened.opaque};
    gates->hazards[index] = as_hazard(opened);
    state->dangers.add(std::array{HazardOrGate{&gates->hazards[index], &opened}}, memory, meter);
    state->gates = std::move(gates);
  } else {
    throw InputError("the world has no hazard named '" + std::string(name) + "'");
  }
  return World(std::move(state));
}

World::World(std::shared_ptr<const State> state) : state_(std::move(state)) {}

World::World(Grid grid, std::vector<Hazard> hazards, Rules rules, const Options& options)
    : World(of({.grid = std::move(grid), .hazards = std::move(hazards), .rules = rules}, options)) {}

World World::of(Scenario scenario, const Options& options) {
  return made_within(options, [&](Reservation& memory, Meter& meter) {
    return WorldAccess::prepare(std::move(scenario), memory, meter);
  });
}

World World::with(Hazard hazard, const Options& options) const {
  return made_within(options, [&](Reservation& memory, Meter& meter) {
    std::vector<Hazard> hazards;
    hazards.push_back(std::move(hazard));
    return WorldAccess::with(*this, std::move(hazards), memory, meter);
  });
}

World World::without(std::string_view name, const Options& options) const {
  return made_within(
      options, [&](Reservation& memory, Meter& meter) { return WorldAccess::without(*this, name, memory, meter); });
}

const Grid& World::grid() const { return state_->dangers.ground().grid(); }

Rules World::rules() const { return state_->dangers.ground().rules(); }

std::vector<Hazard> World::hazards() const {
  std::vector<Hazard> copies;
  for (const Hazard* hazard : state_->hazard_list.all()) {
    copies.push_back(*hazard);
  }
  return copies;
}

const std::vector<Floor>& World::floors() const { return state_->dangers.ground().floor_list(); }

std::optional<double> World::robot_radius() const { return state_->robot_map->robot_radius; }

const std::vector<Pixels>& World::pixels() const { return state_->robot_map->pixels; }

const std::vector<Terrain>& World::terrain() const { return state_->dangers.ground().terrain(); }

const std::vector<Link>& World::links() const { return state_->dangers.ground().links(); }

const std::vector<Item>& World::items() const { return state_->dangers.ground().items(); }

const std::vector<Lever>& World::levers() const { return state_->dangers.ground().levers(); }

const std::vector<Gate>& World::gates() const { return state_->gates->records; }

}  // namespace sidestep
