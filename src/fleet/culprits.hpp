// Which few robots, and which hazards, keep a fleet from being planned. Other robots never help, so a group that cannot
// be planned by itself is a proof for the whole fleet.
#pragma once

#include <array>
#include <deque>

#include "core/questions/search.hpp"
#include "fleet/roadmap.hpp"
#include "fleet/robot.hpp"

namespace sidestep {

/// Robots by their indices.
using Group = std::vector<std::size_t>;

[[nodiscard]] std::vector<Robot> members_of(const Group& group, std::span<const Robot> robots);

/// Drops items for as long as the rest still `fail`, many at a time and then fewer. It keeps one at least. Wherever it
/// is stopped, the items fail.
template <class Item, class Test>
void shrink_while(std::vector<Item>& items, Test fail) {
  for (std::size_t count = items.size() / 2; count > 0; count = count == 1 ? 0 : (count + 1) / 2) {
    for (std::size_t end = items.size(); end > 0 && items.size() > count;) {
      const std::size_t first = end - std::min(count, end);
      std::vector<Item> rest(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(first));
      rest.insert(rest.end(), items.begin() + static_cast<std::ptrdiff_t>(end), items.end());
      if (fail(rest)) {
        items = std::move(rest);
      }
      end = first;
    }
  }
}

/// Settles small groups of a fleet's robots, each of which must have its plan alone.
class Groups {
 public:
  /// All must outlive it.
  Groups(std::span<const Robot> robots, Roadmap& roadmap, const Search& search)
      : robots_(robots), roadmap_(&roadmap), search_(&search) {}

  /// What the quick proofs and a joint search with so much work make of the robots.
  [[nodiscard]] static Verdict settle(std::vector<Robot> robots, Roadmap& roadmap, const Search& search,
                                      std::uint64_t work, std::vector<RobotPlan>* plans = nullptr);

  /// Tries the pairs, and then grows a group round each suspect, by the robots that are in the way of its plans, to at
  /// most `size`. Gives an impossible one if it finds any.
  [[nodiscard]] Group find_impossible(const std::deque<std::array<std::size_t, 2>>& pairs, const Group& suspects,
                                      std::size_t size, std::uint64_t work);
  /// The smallest group that the last call could not settle, if there was one.
  [[nodiscard]] const Group& hardest() const { return hardest_; }

  // These two take a group that is impossible. A limit does not throw.

  /// Drops the robots without which it still is.
  void shrink(Group& group, std::uint64_t work) const;
  /// The hazards and gates that make it so. Nothing if it is so without them, or if that is not known.
  [[nodiscard]] std::optional<Explanation> blame_hazards(const Group& group, std::uint64_t work) const;

 private:
  [[nodiscard]] Verdict settle(const Group& group, std::uint64_t work, std::vector<RobotPlan>* plans = nullptr);
  [[nodiscard]] Group grow(std::size_t suspect, std::size_t size, std::uint64_t work);
  [[nodiscard]] std::size_t most_in_the_way(const Group& group, std::span<const RobotPlan> plans) const;
  /// Among the pairs and triples of the group that have its last robot.
  [[nodiscard]] Group find_impossible_part(const Group& group, std::uint64_t work);

  std::span<const Robot> robots_;
  Roadmap* roadmap_;
  const Search* search_;
  Group hardest_;
};

}  // namespace sidestep
