#include "tile/instruction_set.hpp"

#include <array>

#include "sidestep/error.hpp"
#include "tile/targets.hpp"

#if (HWY_TARGETS & HWY_NEON) && defined(__linux__) && defined(__aarch64__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace sidestep {
namespace {

/// In the order of the enumeration, which is best first.
constexpr std::array<std::string_view, 5> instruction_set_names{"avx512", "avx2", "sse4", "neon", "scalar"};

bool machine_has(InstructionSet set) {
#if HWY_TARGETS & HWY_SSE4
  if (set == InstructionSet::sse4) {
    return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (set == InstructionSet::avx2) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  }
#endif
#if HWY_TARGETS & HWY_AVX3_DL
  if (set == InstructionSet::avx512) {  // Every processor with these has the rest of what Highway's target allows.
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512bitalg");
  }
#endif
#if HWY_BASELINE_TARGETS & HWY_NEON
  if (set == InstructionSet::neon) {
    return true;
  }
#elif (HWY_TARGETS & HWY_NEON) && defined(__linux__) && defined(__aarch64__)
  if (set == InstructionSet::neon) {
    return (getauxval(AT_HWCAP) & HWCAP_AES) != 0;
  }
#endif
  return set == InstructionSet::scalar;
}

}  // namespace

InstructionSet best_instruction_set() {
  for (const InstructionSet set :
       {InstructionSet::avx512, InstructionSet::avx2, InstructionSet::sse4, InstructionSet::neon}) {
    if (machine_has(set)) {
      return set;
    }
  }
  return InstructionSet::scalar;
}

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < instruction_set_names.size(); ++i) {
    if (machine_has(static_cast<InstructionSet>(i))) {
      names.emplace_back(instruction_set_names[i]);
    }
  }
  return names;
}

InstructionSet instruction_set_named(std::string_view name) {
  for (std::size_t i = 0; i < instruction_set_names.size(); ++i) {
    if (instruction_set_names[i] == name && machine_has(static_cast<InstructionSet>(i))) {
      return static_cast<InstructionSet>(i);
    }
  }
  throw InputError("this machine has no instruction set called '" + std::string(name) + "'");
}

}  // namespace sidestep
