// The Highway targets that the kernels are compiled for. Include it before any Highway header.
// Dispatch is ours, not Highway's: that needs libhwy, and loading it takes longer than a whole small run.
#pragma once

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1  // Makes the portable target the plain scalar one with every compiler.
// AVX-512 is used on one tile at a time, for its shifts across two registers and its logic of three.
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS (~(HWY_AVX3_DL | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_SCALAR))

#include <hwy/detect_targets.h>

#include "core/tile/instruction_set.hpp"

// Highway would turn on AES for NEON, which the kernels do not use. GCC leaves implicit constructors out of that, and
// then cannot inline a vector's own into them.
#if HWY_ARCH_ARM_A64 && HWY_COMPILER_GCC_ACTUAL
#undef HWY_HAVE_RUNTIME_DISPATCH
#define HWY_HAVE_RUNTIME_DISPATCH 0
#endif

#if HWY_TARGETS & HWY_AVX3_DL
#define SIDESTEP_IF_AVX512(...) __VA_ARGS__
#else
#define SIDESTEP_IF_AVX512(...)
#endif
#if HWY_TARGETS & HWY_AVX2
#define SIDESTEP_IF_AVX2(...) __VA_ARGS__
#else
#define SIDESTEP_IF_AVX2(...)
#endif
#if HWY_TARGETS & HWY_SSE4
#define SIDESTEP_IF_SSE4(...) __VA_ARGS__
#else
#define SIDESTEP_IF_SSE4(...)
#endif
#if HWY_TARGETS & HWY_NEON
#define SIDESTEP_IF_NEON(...) __VA_ARGS__
#else
#define SIDESTEP_IF_NEON(...)
#endif
#if HWY_TARGETS & HWY_WASM
#define SIDESTEP_IF_WASM(...) __VA_ARGS__
#else
#define SIDESTEP_IF_WASM(...)
#endif

/// The version of a kernel for an instruction set that this machine has.
/// A WebAssembly module cannot load without its SIMD, so it is spared the size of the scalar kernels.
// clang-format off
#define SIDESTEP_KERNEL(set, kernel)                                          \
  (SIDESTEP_IF_AVX512((set) == InstructionSet::avx512 ? &N_AVX3_DL::kernel :) \
   SIDESTEP_IF_AVX2((set) == InstructionSet::avx2 ? &N_AVX2::kernel :)        \
   SIDESTEP_IF_SSE4((set) == InstructionSet::sse4 ? &N_SSE4::kernel :)        \
   SIDESTEP_IF_NEON((set) == InstructionSet::neon ? &N_NEON::kernel :)        \
   SIDESTEP_IF_WASM((void)(set), true ? &N_WASM::kernel :)                    \
   &N_SCALAR::kernel)
// clang-format on
