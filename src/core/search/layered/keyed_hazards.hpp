// A layered wave's view of the dangers: each layer sees the sources that its keys do not lift.
#pragma once

#include <memory>
#include <vector>

#include "core/search/layered/node.hpp"
#include "core/search/wave/hazard_cache.hpp"
#include "core/search/wave/wave.hpp"

namespace sidestep {

class KeyedHazards {
 public:
  explicit KeyedHazards(const WaveSetting& setting);

  /// Fills in the map_tile's `sources`.
  void find_sources(MapTile& map_tile);

  /// Takes in the node's closing.
  [[nodiscard]] SafeCells read(const Node& node, Tick tick);

  /// From the cells that steps enter, by direction, drops those whose step would be a swap.
  void drop_swaps(const Node& node, Tick tick, std::span<Tile> entered);

  /// Whether a robot takes the link the other way.
  [[nodiscard]] bool is_cut(const Node& node, const LinkStep& link, Tick tick);

  [[nodiscard]] Periodicity periodicity(const Node& node, Tick tick, Tick longest_rest);

 private:
  /// Calls `visit(cache, cut)` for each source that exists for the node.
  template <class Visitor>
  void for_each_source(const Node& node, Visitor visit) {
    for (const std::uint32_t index : node.map_tile->sources) {
      if ((sources_[index].lifted_by & node.layer.keys) == 0) {
        visit(*caches_[index], sources_[index].cut());
      }
    }
  }

  std::span<const Dangers::Source> sources_;
  const Ground* ground_;
  const Relaxation* relaxation_;
  Meter* meter_;
  Horizon no_horizon_;
  /// By source, once needed.
  std::vector<std::unique_ptr<HazardCache>> caches_;
};

}  // namespace sidestep
