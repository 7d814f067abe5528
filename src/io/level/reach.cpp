#include "io/level/reach.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "io/level/shape.hpp"

namespace sidestep::foreign {

Grid LevelReach::flood() const {
  loader_->charge(grid_bytes(level_->grid.width(), level_->grid.height()));
  Grid unreached = level_->grid;
  std::multimap<std::pair<int, int>, Cell> links;
  for (const Link& link : level_->links) {
    links.emplace(std::pair{link.from.x, link.from.y}, link.to);
    links.emplace(std::pair{link.to.x, link.to.y}, link.from);
  }
  std::queue<Cell> waiting;
  const auto enter = [&](Cell cell) {
    if (unreached.is_floor(cell)) {
      unreached.set_wall(cell);
      waiting.push(cell);
    }
  };
  for (const Agent& agent : level_->agents) {
    enter(agent.start);
  }
  const bool has_diagonals = std::ranges::any_of(level_->agents, [](const Agent& agent) { return agent.moves == 8; });
  for (; !waiting.empty(); waiting.pop()) {
    loader_->spend(4);
    const auto [x, y] = waiting.front();
    for (int i = 0; i < 9; ++i) {
      if (has_diagonals || i % 2 == 1) {
        enter({x + i % 3 - 1, y + i / 3 - 1});
      }
    }
    for (auto [link, end] = links.equal_range({x, y}); link != end; ++link) {
      enter(link->second);
    }
  }
  return unreached;
}

bool LevelReach::holds_any(const Cells& cells) {
  const Grid& grid = level_->grid;
  if (!unreached_ && !level_->agents.empty() && !loader_->is_within_scenario()) {
    unreached_ = flood();
  }
  for (const Rect whole : cells.rects()) {
    const Rect rect = part_on(grid, whole).value_or(Rect{0, 0, 0, 0});
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      loader_->spend(1 + rect.width / 2);
      for (int x = rect.x; x < rect.x + rect.width; ++x) {
        if (grid.is_floor({x, y}) && !(unreached_ && unreached_->is_floor({x, y}))) {
          return true;
        }
      }
    }
  }
  return false;
}

}  // namespace sidestep::foreign
