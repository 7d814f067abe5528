// The inside of a World, for the planner.
#pragma once

#include <deque>
#include <mutex>
#include <tuple>

#include "core/model/validate.hpp"
#include "core/world/dangers.hpp"
#include "core/world/hazard_list.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

struct World::State {
  struct Gates {
    std::vector<Gate> records;
    std::vector<Hazard> hazards;
  };

  /// The dangers last made for agents with a view of their own. A copy starts empty.
  struct Widened {
    Widened() = default;
    Widened(const Widened& /*other*/) {}
    Widened& operator=(const Widened&) = delete;

    std::mutex mutex;
    /// Each with the most memory that making it took.
    std::deque<std::pair<std::shared_ptr<const Dangers>, std::uint64_t>> recent;
  };

  /// What only robots and large agents heed.
  struct RobotMap {
    std::optional<double> robot_radius;
    std::vector<Pixels> pixels;
    /// In metres, if there is a frame.
    std::optional<double> cell_size;
    /// The grounds last made for them, by radius, whether a robot steps diagonally, and size.
    mutable std::mutex mutex{};
    mutable std::deque<std::pair<std::tuple<std::optional<double>, bool, Size>, std::shared_ptr<const Ground>>>
        grounds{};
  };

  Dangers dangers;
  HazardList hazard_list;
  std::shared_ptr<const Gates> gates;
  std::shared_ptr<const RobotMap> robot_map;
  DungeonKeys dungeon_keys;
  mutable Widened widened{};
};

/// World's operations as parts of a larger call: they spend from its meter, and charge `memory` for what they keep.
struct WorldAccess {
  [[nodiscard]] static const Dangers& dangers(const World& world) { return world.state_->dangers; }
  [[nodiscard]] static const HazardList& hazard_list(const World& world) { return world.state_->hazard_list; }
  [[nodiscard]] static DungeonKeys dungeon_keys(const World& world) { return world.state_->dungeon_keys; }
  /// The hazards, then the gates. Valid while the world lives.
  [[nodiscard]] static std::vector<HazardOrGate> all_dangers(const World& world);

  [[nodiscard]] static std::optional<double> cell_size(const World& world) {
    return world.state_->robot_map->cell_size;
  }

  /// No dangers, on the ground that the view moves on. That is charged to `memory`, but its work is not counted.
  [[nodiscard]] static Dangers no_dangers(const World& world, const Dangers::View& view, Reservation& memory,
                                          Budget& budget);

  /// As an agent sees them; valid while the world lives. The world keeps the last few, so the work of making them is
  /// not counted, and the memory always is: no answer may depend on what was asked before.
  [[nodiscard]] static std::shared_ptr<const Dangers> dangers_for(const World& world, const Agent& agent,
                                                                  Budget& budget);

  /// The same, made anew if they are not the world's own, and paid for.
  [[nodiscard]] static std::shared_ptr<const Dangers> make_dangers_for(const World& world, const Agent& agent,
                                                                       Reservation& memory, Meter& meter);

  /// The scenario's agents play no part.
  [[nodiscard]] static World prepare(Scenario scenario, Reservation& memory, Meter& meter);
  [[nodiscard]] static World with(const World& world, std::vector<Hazard> hazards, Reservation& memory, Meter& meter);
  [[nodiscard]] static World without(const World& world, std::string_view name, Reservation& memory, Meter& meter);
};

}  // namespace sidestep
