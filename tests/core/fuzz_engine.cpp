// A libFuzzer target: the input's bytes choose a scenario of any mix of rules, and the engine must agree with the brute
// force.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "core/trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sidestep::reference::Choices choices(std::span{data, size});
  const sidestep::reference::Shape shape = sidestep::reference::random_shape(choices);
  if (shape == sidestep::reference::Shape::coprime || shape == sidestep::reference::Shape::large) {
    return 0;  // Instrumented, the brute force can take over a minute on one of these.
  }
  using sidestep::reference::Mix;
  const auto mix = choices.pick<std::optional<Mix>>({std::nullopt, std::nullopt, Mix::state, Mix::robots, Mix::played});
  const sidestep::trials::Trial trial = sidestep::trials::random_trial(choices, {.shape = shape, .mix = mix});
  sidestep::Planner planner;
  if (const auto disagreement = sidestep::trials::disagreement(trial, planner)) {
    std::cerr << failure_report(trial, *disagreement) << '\n';
    std::abort();
  }
  return 0;
}
