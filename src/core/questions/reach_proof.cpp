#include "core/questions/reach_proof.hpp"

#include "core/questions/maps.hpp"

namespace sidestep {
namespace {

/// On a larger map, a tick for every cell takes more memory than a search should.
constexpr std::size_t most_tiles = 16'384;

}  // namespace

bool ReachProof::is_proved() const {
  const auto out_of_reach = [this](const TileSet& cells) {
    return std::ranges::none_of(
        cells, [this](const Patch& patch) { return (patch.cells & ~arrivals_->ruled_out()[patch.tile]).any(); });
  };
  return out_of_reach(motion_->goal().cells()) || std::ranges::any_of(motion_->via(), out_of_reach) ||
         std::ranges::any_of(motion_->collect(), out_of_reach);
}

bool ReachProof::go_on(std::uint64_t work) {
  if (!search_->is_on(Shortcut::reach_proof) || !rests_where_it_steps(*motion_) || motion_->standing() ||
      motion_->layout().real_tiles() > most_tiles || (!motion_->agent().wait && !motion_->via().empty())) {
    return false;
  }
  if (!arrivals_) {
    arrivals_.emplace(motion_->ground(), TickTable::Better::earlier, search_->meter);
  }
  Search search(search_->workspace.inner(), search_->meter);
  search.last_tick = far_future;
  const Motion roaming = Motion(motion_->dangers(), motion_->agent(), Aim::roam, search.meter).without_choices();
  const auto stop_once_proved = [this] {
    if (is_proved()) {
      arrivals_->leave_open_only([](TileIndex) { return Tile{}; });
    }
  };
  find_arrivals(search, roaming, *arrivals_, stop_once_proved, work);
  if (is_proved()) {
    search_->count(Shortcut::reach_proof);
  }
  return is_proved();
}

}  // namespace sidestep
