// A wave on a map that does not change: breadth-first search, a tile at a time.
#pragma once

#include <optional>
#include <vector>

#include "core/tile/agenda.hpp"
#include "core/tile/ground.hpp"
#include "core/tile/instruction_set.hpp"
#include "core/tile/tile_set.hpp"

namespace sidestep {

/// What a flood runs over. All must outlive its use.
struct FloodArea {
  enum class Kind {
    /// Heeds neither one-way cells nor sealed links.
    spread,
    /// An agent's steps, each counted as one.
    forward,
    /// The same steps reversed, so that distances are to the sources.
    backward,
    /// An agent's steps and links, each taken either way.
    undirected,
  };

  const Ground* ground = nullptr;
  /// The cells that may be entered.
  const Tile* open = nullptr;
  Gait gait;
  Kind kind = Kind::forward;
  /// Whether to keep each cell's distance modulo 3. Requires that every step can be taken back, as all can if the
  /// kind is `undirected`.
  bool banded = false;
};

/// The part of a flood that its kernel works on.
struct FloodState {
  FloodArea area;
  Layout layout;
  /// The cells reached after the last even and the last odd step. They differ only in tiles on the agenda.
  std::array<ZeroedArray<Tile>, 2> planes;
  /// If the area is banded, the cells reached in the steps that leave each remainder.
  std::array<ZeroedArray<Tile>, 3> bands;
  /// For each tile, one more than the step that first reached it; 0 if none has.
  ZeroedArray<std::uint32_t> entered;
  ZeroedArray<TileIndex> touched;
  std::size_t touched_count = 0;
  Agenda agenda;
  std::uint32_t steps = 0;
};

/// Takes the step numbered `steps` in some tiles of the agenda. If `reviews`, it also notes which to keep there.
using FloodKernel = void (*)(FloodState&, std::span<const TileIndex> tiles, bool reviews);
[[nodiscard]] FloodKernel flood_kernel(InstructionSet set, const FloodArea& area);

/// About what a flood spends on a tile. A flood that is kept is counted so, whatever it has done before.
inline constexpr std::size_t work_for_a_flooded_tile = 32;

/// Reusable: starting again costs only the tiles that were reached.
class Flood {
 public:
  explicit Flood(InstructionSet set) : set_(set) {}
  [[nodiscard]] InstructionSet instruction_set() const { return set_; }

  /// What `start` and `resume` charge, until `release` or the flood's end.
  [[nodiscard]] static std::size_t bytes_for(const FloodArea& area);
  void release() { charge_.release(); }

  /// Sources are reached in step 0 even where they are not open.
  void start(const FloodArea& area, const TileSet& sources, Meter& meter);
  /// Lets a later call go on with it.
  void resume(const FloodArea& area, Meter& meter);
  /// More sources, which count as reached in the last step.
  void reach(TileIndex tile, const Tile& cells);

  [[nodiscard]] bool finished() const { return state_.agenda.empty(); }
  [[nodiscard]] std::uint32_t steps() const { return state_.steps; }

  void step() {
    meter_->spend(state_.agenda.tiles().size());
    state_.area.ground->links().empty() ? step_tiles() : step_with_links();
  }

  /// Steps until `steps()` is at least `count` or the flood is finished.
  void extend_to(std::uint64_t count);

  /// Steps until `cell` is reached, and gives its distance; nothing if the flood finishes first.
  /// Unless the area is banded, the cell must not have been reached before the last step.
  std::optional<std::uint32_t> extend_to(Cell cell);

  /// Of the cells that are at most a step nearer or farther than `distance`, it has those with just that distance.
  [[nodiscard]] const Tile* band(std::uint32_t distance) const { return state_.bands[distance % 3].data(); }

  /// The steps that it has ever taken a cell at a time, and a strip of the map at a time.
  struct Counts {
    std::uint64_t narrow_steps = 0;
    std::uint64_t strip_steps = 0;
  };
  [[nodiscard]] Counts counts() const { return counts_; }

  /// Visits each tile that the last step added to, with the cells added. With a plane `among`, only its cells count.
  template <class Visitor>
  void for_each_fresh(Visitor visit, const Tile* among = nullptr) const {
    for (const TileIndex tile : state_.agenda.tiles()) {
      const Tile added = state_.planes[0][tile] ^ state_.planes[1][tile];
      if (const Tile fresh = among != nullptr ? added & among[tile] : added; fresh.any()) {
        visit(tile, fresh);
      }
    }
  }

  [[nodiscard]] const Tile& reached(TileIndex tile) const { return state_.planes[steps() % 2][tile]; }
  [[nodiscard]] bool has_reached(const TileSet& cells) const {
    meter_->spend(cells.size() / 4);
    return std::any_of(cells.begin(), cells.end(),
                       [this](const Patch& patch) { return (reached(patch.tile) & patch.cells).any(); });
  }
  /// In order of distance.
  [[nodiscard]] std::span<const TileIndex> touched() const { return {state_.touched.data(), state_.touched_count}; }

  /// The distance of the tile's nearest cell, if it has been reached.
  [[nodiscard]] std::optional<std::uint32_t> distance(TileIndex tile) const {
    return state_.entered[tile] == 0 ? std::nullopt : std::optional{state_.entered[tile] - 1};
  }

 private:
  /// Empties it, and makes room for the area.
  void clear(const FloodArea& area);
  void step_tiles();
  void step_with_links();
  void enter(TileIndex tile) {
    if (state_.entered[tile] == 0) {
      state_.entered[tile] = steps() + 1;
      state_.touched[state_.touched_count++] = tile;
    }
  }
  [[nodiscard]] bool has_reached(Cell cell) const {
    return reached(state_.layout.tile_of(cell)).has(Layout::spot_of(cell));
  }
  [[nodiscard]] std::uint32_t banded_distance(Cell cell) const;
  /// Returns whether it has just taken a single step.
  bool step_until(std::uint64_t count, Cell cell);
  void step_in_strips();
  void follow_narrow_front(std::uint64_t count, Cell cell);

  InstructionSet set_;
  FloodKernel kernel_ = nullptr;
  FloodState state_;
  ScratchCharge charge_;
  Meter* meter_ = nullptr;
  std::vector<Cell> linked_;
  Counts counts_;
};

}  // namespace sidestep
