#include "core/tile/instruction_set.hpp"

#include <algorithm>
#include <array>

#include "core/model/portability.hpp"
#include "core/tile/targets.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

/// In the order of the enumeration, which is best first.
constexpr std::array<std::string_view, 6> instruction_set_names{"avx512", "avx2", "sse4", "neon", "wasm", "scalar"};

/// The Highway target of each.
constexpr std::array<std::int64_t, 6> highway_targets{HWY_AVX3_DL, HWY_AVX2, HWY_SSE4, HWY_NEON, HWY_WASM, HWY_SCALAR};

#ifdef SIDESTEP_X86_64

constexpr bool has_bits(std::uint32_t word, std::initializer_list<unsigned> bits) {
  return std::ranges::all_of(bits, [word](unsigned bit) { return (word >> bit & 1U) != 0; });
}

std::int64_t targets_of_machine() {
  // The numbers of bits in CPUID's answers, and in XCR0.
  enum : unsigned { pclmul = 1, fma = 12, sse4_2 = 20, aes = 25, osxsave = 27, avx = 28 };
  enum : unsigned { avx2 = 5, bmi2 = 8, avx512vl = 31, avx512vbmi2 = 6, avx512bitalg = 12 };
  enum : unsigned { xmm = 1, ymm = 2, masks = 5, wide_zmm = 6, more_zmm = 7 };
  const std::uint32_t basic = cpuid(1)[2];
  if (!has_bits(basic, {sse4_2, pclmul, aes})) {
    return HWY_SCALAR;
  }
  if (!has_bits(basic, {osxsave, avx, fma}) || !has_bits(saved_registers(), {xmm, ymm})) {
    return HWY_SSE4 | HWY_SCALAR;
  }
  const auto extended = cpuid(7);  // Whatever has XSAVE has this leaf.
  if (!has_bits(extended[1], {avx2, bmi2})) {
    return HWY_SSE4 | HWY_SCALAR;
  }
  // Every processor with these has the rest of what Highway's target allows.
  const bool avx512 = has_bits(extended[1], {avx512vl}) && has_bits(extended[2], {avx512vbmi2, avx512bitalg}) &&
                      has_bits(saved_registers(), {masks, wide_zmm, more_zmm});
  return (avx512 ? HWY_AVX3_DL : 0) | HWY_AVX2 | HWY_SSE4 | HWY_SCALAR;
}

#else

/// Every AArch64 has NEON.
std::int64_t targets_of_machine() { return HWY_BASELINE_TARGETS | (HWY_ARCH_ARM_A64 ? HWY_NEON : 0); }

#endif

bool machine_has(InstructionSet set) {
  static const std::int64_t usable = targets_of_machine() & HWY_TARGETS;
  return (usable & highway_targets.at(static_cast<std::size_t>(set))) != 0;
}

}  // namespace

InstructionSet best_instruction_set() { return instruction_set_named(instruction_sets().front()); }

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
