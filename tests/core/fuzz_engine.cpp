// A libFuzzer target: the input's bytes choose a scenario, and the engine must agree with the brute force.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "core/trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sidestep::reference::Choices choices(std::span{data, size});
  const sidestep::trials::Trial trial = sidestep::trials::random_trial(choices);
  sidestep::Planner planner;
  if (const auto disagreement = sidestep::trials::disagreement(trial, planner)) {
    std::cerr << failure_report(trial, *disagreement) << '\n';
    std::abort();
  }
  return 0;
}
