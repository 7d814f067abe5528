// The fuzz targets. Each has a folder of the same name under corpus/, with its seeds and its kept findings.
#pragma once

#include <span>
#include <string_view>

namespace sidestep::fuzz {

struct Target {
  std::string_view name;
  /// Returns for good input and for input that is refused cleanly. Anything else throws or aborts.
  void (*run)(std::string_view bytes);
};

[[nodiscard]] std::span<const Target> targets();

}  // namespace sidestep::fuzz
