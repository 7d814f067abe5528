// libFuzzer's entry points. The variable SIDESTEP_FUZZ_TARGET picks the target.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "fuzz/targets.hpp"

namespace {

const sidestep::fuzz::Target& chosen_target() {
  const char* name = std::getenv("SIDESTEP_FUZZ_TARGET");
  for (const auto& target : sidestep::fuzz::targets()) {
    if (name != nullptr && target.name == name) {
      return target;
    }
  }
  std::cerr << "Set SIDESTEP_FUZZ_TARGET to the name of a folder in tests/fuzz/corpus.\n";
  std::_Exit(2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const sidestep::fuzz::Target& target = chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
