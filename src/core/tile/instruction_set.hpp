// Which vector instructions the kernels use. All give the same results.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sidestep {

enum class InstructionSet { avx512, avx2, sse4, neon, wasm, scalar };

[[nodiscard]] InstructionSet best_instruction_set();

/// The names of those that this build can run on this machine, best first.
[[nodiscard]] std::vector<std::string> instruction_sets();

/// Throws InputError unless the name is one of `instruction_sets()`.
[[nodiscard]] InstructionSet instruction_set_named(std::string_view name);

}  // namespace sidestep
