// The inside of a World, for the planner.
#pragma once

#include <deque>
#include <mutex>
#include <tuple>

#include "core/model/validate.hpp"
#include "core/world/dangers.hpp"
#include "core/world/edited_map.hpp"
#include "core/world/hazard_index.hpp"
#include "core/world/hazard_list.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// What a world makes when it is first needed, on any thread. A copy starts without it.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& /*other*/) {}
  Lazy& operator=(const Lazy&) = delete;

  template <class Make>
  const T& get(Make make) const {
    std::call_once(made_, [&] { value_.emplace(make()); });
    return *value_;  // NOLINT(bugprone-unchecked-optional-access)
  }

 private:
  mutable std::once_flag made_;
  mutable std::optional<T> value_;
};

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
    std::shared_ptr<const std::vector<Pixels>> pixels;
    std::optional<Frame> frame;
    /// The grounds last made for them, by radius, whether a robot steps diagonally, and size.
    mutable std::mutex mutex{};
    mutable std::vector<std::pair<std::tuple<std::optional<double>, bool, Size>, std::shared_ptr<const Ground>>>
        grounds{};
  };

  /// What all the edits of one ground share.
  struct Loans {
    std::mutex mutex;
    GroundPool pool;
    /// The worlds that were last opened on the pool's ground, each with the one that it stands for.
    std::vector<std::pair<std::weak_ptr<const State>, World>> opened;

    /// Requires the lock.
    [[nodiscard]] std::shared_ptr<const Ground> ground_of(const std::shared_ptr<const EditedMap>& edited) {
      if (!pool.is_at(edited)) {
        opened.clear();
      }
      return pool.ground_of(edited);
    }
  };

  /// A world whose map is edited is closed: its dangers have no ground, so that it holds only its changes.
  [[nodiscard]] bool is_closed() const { return map != nullptr && loans != nullptr; }

  Dangers dangers;
  HazardList hazard_list;
  std::shared_ptr<const Gates> gates;
  std::shared_ptr<const RobotMap> robot_map;
  DungeonKeys dungeon_keys;
  std::shared_ptr<const Ground> original;
  /// Null while the map is the original.
  std::shared_ptr<const EditedMap> map{};
  /// Null in a world that has been opened.
  std::shared_ptr<Loans> loans = std::make_shared<Loans>();
  /// From the first edit on, each change keeps it up to date.
  std::optional<HazardIndex> index{};
  Lazy<HazardIndex> first_index{};
  /// For a closed world that is read without being opened.
  Lazy<World> kept_open{};
  mutable Widened widened{};
};

/// World's operations as parts of a larger call: they spend from its meter, and charge `memory` for what they keep.
struct WorldAccess {
  /// The same world, ready for searches. While it lives, an edit of the same map needs a copy of the ground.
  [[nodiscard]] static World opened(const World& world);

  /// A closed world then stays open for good, so a question opens it first.
  [[nodiscard]] static const Dangers& dangers(const World& world) { return open_state(world).dangers; }
  [[nodiscard]] static const HazardList& hazard_list(const World& world) { return world.state_->hazard_list; }
  [[nodiscard]] static DungeonKeys dungeon_keys(const World& world) { return world.state_->dungeon_keys; }
  /// The hazards, then the gates. Valid while the world lives.
  [[nodiscard]] static std::vector<HazardOrGate> all_dangers(const World& world);

  [[nodiscard]] static std::optional<double> cell_size(const World& world) {
    const std::optional<Frame>& frame = world.state_->robot_map->frame;
    return frame ? std::optional{frame->cell_size} : std::nullopt;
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

  /// Makes one world of another. It is in edit.cpp.
  class Editor;

 private:
  [[nodiscard]] static const World::State& open_state(const World& world) {
    const World::State& state = *world.state_;
    return state.is_closed() ? *state.kept_open.get([&] { return opened(world); }).state_ : state;
  }
};

/// Calls `make(memory, meter)` with a budget of its own.
template <class Make>
World made_within(const Options& options, Make make) {
  Budget budget(options);
  Reservation memory(budget);
  Meter meter(budget);
  return make(memory, meter);
}

}  // namespace sidestep
