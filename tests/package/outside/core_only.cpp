#include <sidestep/sidestep.hpp>

int main() {
  const sidestep::World world{sidestep::Grid::from_rows({".#.", "..."})};
  const sidestep::Answer answer = sidestep::Planner{}.solve(world, {.start = {0, 0}, .goal = sidestep::Cell{2, 0}});
  return answer.tick == 4 ? 0 : 1;
}
