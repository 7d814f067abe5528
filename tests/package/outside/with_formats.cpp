#include <sidestep/formats.hpp>
#include <sidestep/render.hpp>
#include <sidestep/sidestep.hpp>

int main() {
  const sidestep::Scenario scenario = sidestep::parse("{sidestep: 1, map: S..G, agents: [{start: S, goal: G}]}");
  const sidestep::Result result = sidestep::Planner{}.ask(scenario, sidestep::Question::solve);
  return result.tick == 3 && sidestep::to_png(scenario, result).starts_with("\x89PNG") ? 0 : 1;
}
