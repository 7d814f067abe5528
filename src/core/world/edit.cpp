// Makes one world of another: `with`, `without` and `edit`.
#include <map>

#include "base/cells.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/pixels.hpp"
#include "core/world/spreading.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// The costs that a ground has room for, as entries without cells. Keeping them spares a game that paints the same
/// few costs by turns from making its ground again and again.
std::vector<Terrain> room_for_costs(const Costs& costs) {
  constexpr std::size_t most_kept = 64;
  std::vector<Terrain> entries;
  for (CostId id = 1; id < costs.count() && costs.count() <= most_kept; ++id) {
    entries.push_back({.cost = costs.cost(id)});
  }
  return entries;
}

Rect box_of(const Cells& cells) {
  Rect box{0, 0, 0, 0};
  for (const Rect rect : cells.rects()) {
    box = bounding_box(box, rect);
  }
  return box;
}

}  // namespace

class WorldAccess::Editor {
 public:
  /// All must outlive it.
  Editor(const World& world, Reservation& memory, Meter& meter)
      : before_(&world),
        state_(std::make_shared<World::State>(*world.state_)),
        memory_(&memory),
        meter_(&meter),
        has_ground_(!state_->is_closed()) {}

  World finish() {
    if (state_->is_closed()) {
      state_->dangers.set_ground(nullptr);
    }
    return World(std::move(state_));
  }

  void add(Hazard hazard) {
    HazardList& hazards = state_->hazard_list;
    if (hazards.size() == limits::hazards) {
      throw InputError("a world has at most " + std::to_string(limits::hazards) + " hazards");
    }
    if (name_of(hazard).empty()) {
      std::visit([&](auto& kind) { kind.name = hazards.free_name(); }, hazard);
    }
    require_new(name_of(hazard));
    validate(hazard, *before_);
    require_known_levers(hazard, before_->levers(), *before_);
    compile(hazards.add(std::move(hazard)));
  }

  /// A gate then stands open.
  void drop(std::string_view name) {
    if (const Hazard* hazard = state_->hazard_list.find(name)) {
      remove(*hazard);
      return;
    }
    const std::size_t index = gate_named(name, "hazard");
    auto& [records, hazards] = own_gates();
    Gate& gate = records[index];
    dangers().remove({&hazards[index], &gate}, *memory_, *meter_);
    gate = {.name = gate.name, .cells = gate.cells, .shut = {}, .opaque = gate.opaque};
    hazards[index] = as_hazard(gate);
    dangers().add(std::array{HazardOrGate{&hazards[index], &gate}}, *memory_, *meter_);
  }

  void edit(Tick tick, const Edit& change) {
    begin_edit(tick);
    for (const std::string& name : change.remove) {
      const Hazard* hazard = state_->hazard_list.find(name);
      hazard != nullptr ? remove(*hazard) : remove_gate(gate_named(name, "hazard or gate"));
    }
    drop_those_over(tick);

    set_cells(change.walls, true);
    set_cells(change.floor, false);
    std::ranges::for_each(change.terrain, [this](const Terrain& entry) { paint(entry); });
    const std::size_t first_new_gate = state_->gates->records.size();
    for (const auto& added : change.add) {
      if (const auto* gate = std::get_if<Gate>(&added)) {
        add_gate(*gate);
      } else if (const auto* link = std::get_if<Link>(&added)) {
        add_link(*link);
      }
    }
    if (map_ != nullptr) {
      change_ground(tick);
    }

    const auto& [gates, as_hazards] = *state_->gates;
    for (std::size_t i = first_new_gate; i < gates.size(); ++i) {
      dangers().add(std::array{HazardOrGate{&as_hazards[i], &gates[i]}}, *memory_, *meter_);
    }
    for (const auto& added : change.add) {
      if (const auto* hazard = std::get_if<Hazard>(&added)) {
        add(*hazard);
      }
    }
    drop_those_over(tick);
  }

 private:
  [[nodiscard]] const Layout& layout() const { return state_->original->layout(); }

  /// On the ground of the state's map, which is borrowed only if it is needed.
  Dangers& dangers() {
    if (!std::exchange(has_ground_, true)) {
      const std::scoped_lock lock(state_->loans->mutex);
      state_->dangers.set_ground(state_->loans->ground_of(state_->map));
    }
    return state_->dangers;
  }

  // Hazards.

  void require_new(const std::string& name) const {
    const bool is_hazard = state_->hazard_list.find(name) != nullptr;
    if (is_hazard || std::ranges::count(state_->gates->records, name, &Gate::name) != 0) {
      throw InputError(std::string("the world already has a ") + (is_hazard ? "hazard" : "gate") + " named '" + name +
                       "'");
    }
  }

  void compile(const Hazard& hazard) {
    dangers().add(std::array{HazardOrGate{&hazard}}, *memory_, *meter_);
    if (state_->index) {
      state_->index->add(hazard, dangers().ground(), *meter_);
    }
  }

  void uncompile(const Hazard& hazard) {
    dangers().remove({&hazard}, *memory_, *meter_);
    if (state_->index) {
      state_->index->remove(hazard);
    }
  }

  void remove(const Hazard& hazard) {
    uncompile(hazard);
    state_->hazard_list.remove(std::string(name_of(hazard)));
  }

  void begin_edit(Tick tick) {
    if (tick < before_->since() || tick > limits::tick) {
      throw InputError("the tick of an edit must be from " + std::to_string(before_->since()) +
                       (before_->since() > 0 ? ", that of the last edit," : "") + " to 10^15, but is " +
                       std::to_string(tick));
    }
    assert(state_->loans != nullptr);
    state_->dangers.set_since(tick);
    if (!state_->index) {
      state_->index = before_->state_->first_index.get([this] {
        HazardIndex index;
        for (const Hazard* hazard : state_->hazard_list.all()) {
          index.add(*hazard, dangers().ground(), *meter_);
        }
        return index;
      });
    }
  }

  void drop_those_over(Tick tick) {
    while (const std::string* name = state_->index->first_over(tick)) {
      remove(*state_->hazard_list.find(*name));
    }
  }

  // Gates and links.

  World::State::Gates& own_gates() {
    if (gates_ == nullptr) {
      state_->gates = gates_ = std::make_shared<World::State::Gates>(*state_->gates);
    }
    return *gates_;
  }

  [[nodiscard]] std::size_t gate_named(std::string_view name, const char* wanted) const {
    const std::vector<Gate>& gates = state_->gates->records;
    const auto gate = std::ranges::find(gates, name, &Gate::name);
    if (gate == gates.end()) {
      throw InputError(std::string("the world has no ") + wanted + " named '" + std::string(name) + "'");
    }
    return static_cast<std::size_t>(gate - gates.begin());
  }

  void note_change_of(const Gate& gate) {
    to_tile_set(gate.cells, layout(), *meter_, cells_);
    std::ranges::for_each(cells_, [this](const Patch& patch) { gate_cells_[patch.tile] = {}; });
    reshaped_ = gate.opaque ? bounding_box(reshaped_, box_of(gate.cells)) : reshaped_;
    needs_new_ground_ = needs_new_ground_ || !state_->original->has_room_for_gates();
    own_map();
  }

  void remove_gate(std::size_t index) {
    auto& [records, hazards] = own_gates();
    dangers().remove({&hazards[index], &records[index]}, *memory_, *meter_);
    note_change_of(records[index]);
    records.erase(records.begin() + static_cast<std::ptrdiff_t>(index));
    hazards.erase(hazards.begin() + static_cast<std::ptrdiff_t>(index));
  }

  void add_gate(Gate gate) {
    auto& [records, hazards] = own_gates();
    for (std::size_t number = records.size(); gate.name.empty(); ++number) {
      const std::string name = "gate" + std::to_string(number);
      gate.name = std::ranges::count(records, name, &Gate::name) == 0 && !state_->hazard_list.find(name) ? name : "";
    }
    require_new(gate.name);
    validate(gate, *before_);
    require_known_names(gate, before_->items(), before_->levers());
    note_change_of(gate);
    hazards.push_back(as_hazard(gate));
    records.push_back(std::move(gate));
    if (!records.back().spends.empty()) {
      validate_dungeon(
          {.grid = state_->original->grid(), .gates = records, .items = before_->items(), .levers = before_->levers()});
    }
  }

  void add_link(const Link& link) {
    validate(link, own_map());
    new_links_.push_back(link);
    reshaped_ = area_of(state_->original->grid());
    needs_new_ground_ = true;
  }

  // The map.

  EditedMap& own_map() {
    if (map_ == nullptr) {
      map_ = state_->map ? std::make_shared<EditedMap>(*state_->map) : std::make_shared<EditedMap>(state_->original);
    }
    return *map_;
  }

  void set_cells(const Cells& cells, bool wall) {
    const Ground& original = *state_->original;
    validate(cells, *before_, "edit", wall ? "walls" : "floor");
    to_tile_set(cells, layout(), *meter_, cells_);
    for (Patch& patch : cells_) {
      const Cell origin = layout().origin(patch.tile);
      if (const Tile between = wall ? Tile{} : patch.cells & ~original.on_floors(origin); between.any()) {
        throw FieldError("floor", "edit: floor has " + cell_text(Layout::cell_at(origin, between.first())) +
                                      ", which lies between two floors");
      }
      patch.cells &= wall ? own_map().floor(patch.tile) : ~own_map().floor(patch.tile);
      if (patch.cells.any()) {
        map_->flip(patch);
        Cells flipped;
        add_cells(patch, layout(), flipped);
        reshaped_ = bounding_box(reshaped_, box_of(flipped));
        set_pixels(patch, wall);
        needs_new_ground_ = needs_new_ground_ ||
                            (!original.links().empty() &&
                             (patch.cells & (original.link_starts(patch.tile) | original.link_ends(patch.tile))).any());
      }
    }
  }

  void set_pixels(const Patch& patch, bool wall) {
    if (pixels_ == nullptr && !before_->pixels().empty()) {
      pixels_ = std::make_shared<std::vector<Pixels>>(before_->pixels());
    }
    for (Pixels& pixels : pixels_ ? std::span{*pixels_} : std::span<Pixels>{}) {
      patch.cells.for_each([&](Spot spot) {
        if (const Cell cell = layout().cell_at(patch.tile, spot); is_in(cell, pixels.area)) {
          set_cell(pixels, cell, wall);
        }
      });
    }
  }

  void paint(const Terrain& entry) {
    validate(entry, *before_);
    to_tile_set(entry.cells, layout(), *meter_, cells_);
    std::ranges::for_each(cells_, [&](const Patch& patch) { own_map().paint(patch, entry); });
    reshaped_ = entry.sight ? bounding_box(reshaped_, box_of(entry.cells)) : reshaped_;
    needs_new_ground_ = needs_new_ground_ || (!cells_.empty() && !state_->original->has_room_for(entry));
  }

  /// The hazards that the walls shape are taken out on the old ground, and put back on the new.
  void change_ground(Tick tick) {
    std::vector<std::pair<const Hazard*, std::optional<SpreadPast>>> shaped;
    for (const std::string& name : state_->index->shaped_by(reshaped_)) {
      auto& [hazard, past] = shaped.emplace_back(state_->hazard_list.find(name), std::nullopt);
      if (const auto* spread = std::get_if<Spread>(hazard); spread != nullptr && spread->start <= tick) {
        past.emplace(*spread, dangers().ground(), tick, *meter_);
      }
      uncompile(*hazard);
    }
    needs_new_ground_ ? make_new_ground() : set_gate_cells();
    state_->map = map_;
    state_->dangers.set_ground(nullptr);
    has_ground_ = false;
    const auto robots = std::make_shared<World::State::RobotMap>();
    robots->robot_radius = state_->robot_map->robot_radius;
    robots->pixels = pixels_ ? pixels_ : state_->robot_map->pixels;
    robots->frame = state_->robot_map->frame;
    state_->robot_map = robots;
    for (auto& [hazard, past] : shaped) {
      compile(past ? state_->hazard_list.replace(std::move(*past).going_on(dangers().ground(), *meter_)) : *hazard);
    }
  }

  void set_gate_cells() {
    for (const Gate& gate : gate_cells_.empty() ? std::span<const Gate>{} : state_->gates->records) {
      to_tile_set(gate.cells, layout(), *meter_, cells_);
      for (const Patch& patch : cells_) {
        if (const auto changed = gate_cells_.find(patch.tile); changed != gate_cells_.end()) {
          changed->second.all |= patch.cells;
          changed->second.opaque |= gate.opaque ? patch.cells : Tile{};
        }
      }
    }
    for (const auto& [tile, cells] : gate_cells_) {
      map_->set_gates(tile, cells);
    }
  }

  /// For links, and for a kind of terrain, a cost or a first gate that the ground has no room for. It costs in
  /// proportion to the map.
  void make_new_ground() {
    Scenario whole{.grid = map_->grid(),
                   .rules = before_->rules(),
                   .terrain = map_->terrain(),
                   .links = before_->links(),
                   .gates = state_->gates->records,
                   .floors = before_->floors(),
                   .items = before_->items(),
                   .levers = before_->levers()};
    const std::size_t lost_links = std::erase_if(whole.links, [&](const Link& link) {
      return !whole.grid.is_floor(link.from) || !whole.grid.is_floor(link.to);
    });
    whole.links.insert(whole.links.end(), new_links_.begin(), new_links_.end());
    validate_together(whole);
    std::vector<Terrain> with_room = room_for_costs(state_->original->costs());
    with_room.insert(with_room.end(), whole.terrain.begin(), whole.terrain.end());
    // A fractional cost widens a robot's dangers, so that of a lost link must not linger.
    if (lost_links == 0 && common_denominator(with_room, whole.links) <= limits::cost_denominator) {
      whole.terrain = std::move(with_room);
    }
    state_->dungeon_keys = DungeonKeys::of(whole);
    state_->original = std::make_shared<const Ground>(whole, *memory_, *meter_);
    state_->loans = std::make_shared<World::State::Loans>();
    map_ = std::make_shared<EditedMap>(state_->original);
  }

  const World* before_;
  std::shared_ptr<World::State> state_;
  Reservation* memory_;
  Meter* meter_;
  bool has_ground_;
  // Each of these is null until it differs from the old world's.
  std::shared_ptr<World::State::Gates> gates_;
  std::shared_ptr<EditedMap> map_;
  std::shared_ptr<std::vector<Pixels>> pixels_;
  std::vector<Link> new_links_;
  /// The tiles whose gates have changed.
  std::map<TileIndex, GateCells> gate_cells_;
  /// Round all that has changed for spreads and sight.
  Rect reshaped_{0, 0, 0, 0};
  bool needs_new_ground_ = false;
  TileSet cells_;
};

namespace {

template <class Change>
World changed(const World& world, const Options& options, Change change) {
  return made_within(options, [&](Reservation& memory, Meter& meter) {
    WorldAccess::Editor editor(world, memory, meter);
    change(editor);
    return editor.finish();
  });
}

}  // namespace

World World::with(Hazard hazard, const Options& options) const {
  return changed(*this, options, [&](WorldAccess::Editor& editor) { editor.add(std::move(hazard)); });
}

World World::without(std::string_view name, const Options& options) const {
  return changed(*this, options, [&](WorldAccess::Editor& editor) { editor.drop(name); });
}

World World::edit(Tick tick, const Edit& change, const Options& options) const {
  return changed(*this, options, [&](WorldAccess::Editor& editor) { editor.edit(tick, change); });
}

}  // namespace sidestep
