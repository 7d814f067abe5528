#include "sidestep/world.hpp"

#include "base/pointers.hpp"
#include "core/model/validate.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {

World WorldAccess::opened(const World& world) {
  constexpr std::size_t most_kept = 4;
  const World::State& closed = *world.state_;
  if (!closed.is_closed()) {
    return world;
  }
  World::State::Loans& loans = *closed.loans;
  const std::scoped_lock lock(loans.mutex);
  for (const auto& [stands_for, kept] : loans.opened) {
    if (have_one_owner(stands_for, world.state_)) {
      return kept;
    }
  }
  const auto state = std::make_shared<World::State>(closed);
  state->loans.reset();
  state->dangers.set_ground(loans.ground_of(closed.map));
  if (loans.opened.size() == most_kept) {
    loans.opened.erase(loans.opened.begin());
  }
  return loans.opened.emplace_back(world.state_, World(state)).second;
}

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
      return {ground, view, world.since()};
    }
  }
  Meter meter(budget);
  robots.grounds.emplace(robots.grounds.begin(), kind,
                         radius ? std::make_shared<const Ground>(map, *robots.pixels, *radius, diagonal, meter)
                                : std::make_shared<const Ground>(map, view.size, meter));
  robots.grounds.resize(std::min(robots.grounds.size(), most_kept));
  return {robots.grounds.front().second, view, world.since()};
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
  auto& [mutex, recent] = open_state(world).widened;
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
  const auto ground = std::make_shared<const Ground>(scenario, memory, meter);
  auto gates = std::make_shared<World::State::Gates>();
  gates->records = std::move(scenario.gates);
  std::transform(gates->records.begin(), gates->records.end(), std::back_inserter(gates->hazards), as_hazard);
  auto robot_map = std::make_shared<World::State::RobotMap>();
  robot_map->robot_radius = scenario.robot_radius;
  robot_map->pixels = std::make_shared<const std::vector<Pixels>>(std::move(scenario.pixels));
  robot_map->frame = scenario.frame;
  const auto state = std::make_shared<World::State>(
      World::State{Dangers(ground, {}, scenario.since), HazardList(std::move(scenario.hazards)), std::move(gates),
                   std::move(robot_map), dungeon_keys, ground});
  World world(state);
  state->dangers.add(all_dangers(world), memory, meter);
  return world;
}

World::World(std::shared_ptr<const State> state) : state_(std::move(state)) {}

World::World(Grid grid, std::vector<Hazard> hazards, Rules rules, const Options& options)
    : World(of({.grid = std::move(grid), .hazards = std::move(hazards), .rules = rules}, options)) {}

World World::of(Scenario scenario, const Options& options) {
  return made_within(options, [&](Reservation& memory, Meter& meter) {
    return WorldAccess::prepare(std::move(scenario), memory, meter);
  });
}

Scenario World::scenario() const {
  return {.grid = grid(),
          .hazards = hazards(),
          .rules = rules(),
          .frame = state_->robot_map->frame,
          .terrain = terrain(),
          .links = links(),
          .gates = gates(),
          .floors = floors(),
          .robot_radius = robot_radius(),
          .pixels = pixels(),
          .items = items(),
          .levers = levers(),
          .since = since()};
}

Tick World::since() const { return state_->dangers.since(); }

int World::width() const { return state_->original->grid().width(); }

int World::height() const { return state_->original->grid().height(); }

bool World::is_floor(Cell cell) const {
  return state_->map ? state_->map->is_floor(cell) : state_->original->grid().is_floor(cell);
}

const Grid& World::grid() const { return state_->is_closed() ? state_->map->grid() : state_->dangers.ground().grid(); }

Rules World::rules() const { return state_->original->rules(); }

std::vector<Hazard> World::hazards() const {
  std::vector<Hazard> copies;
  for (const Hazard* hazard : state_->hazard_list.all()) {
    copies.push_back(*hazard);
  }
  return copies;
}

const std::vector<Floor>& World::floors() const { return state_->original->floor_list(); }

std::optional<double> World::robot_radius() const { return state_->robot_map->robot_radius; }

const std::vector<Pixels>& World::pixels() const { return *state_->robot_map->pixels; }

const std::vector<Terrain>& World::terrain() const {
  return state_->map ? state_->map->terrain() : state_->original->terrain();
}

const std::vector<Link>& World::links() const { return state_->original->links(); }

const std::vector<Item>& World::items() const { return state_->original->items(); }

const std::vector<Lever>& World::levers() const { return state_->original->levers(); }

const std::vector<Gate>& World::gates() const { return state_->gates->records; }

}  // namespace sidestep
