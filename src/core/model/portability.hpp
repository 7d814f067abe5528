// All that differs between compilers: GCC, Clang (with Apple's and Emscripten) and MSVC.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define SIDESTEP_X86_64
#include <emmintrin.h>
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define SIDESTEP_NOINLINE __declspec(noinline)
#define SIDESTEP_FLATTEN
#define SIDESTEP_UNROLL_BY_FOUR
#else
#define SIDESTEP_NOINLINE [[gnu::noinline]]
/// Inlines all that a function calls.
#define SIDESTEP_FLATTEN [[gnu::flatten]]
#define SIDESTEP_UNROLL_BY_FOUR _Pragma("GCC unroll 4")
#endif

// A build may define it, to try MSVC's arithmetic with another compiler.
#if !defined(SIDESTEP_PORTABLE_INT128) && (defined(_MSC_VER) || !defined(__SIZEOF_INT128__))
#define SIDESTEP_PORTABLE_INT128
#endif

#ifdef SIDESTEP_PORTABLE_INT128
#include "core/model/portable_int128.hpp"
#endif

namespace sidestep {

#ifdef SIDESTEP_PORTABLE_INT128
using Int128 = PortableInt128;
#else
__extension__ using Int128 = __int128;
#endif

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Starts loading the cache line.
inline void prefetch([[maybe_unused]] const void* address) {
#ifndef _MSC_VER
  __builtin_prefetch(address);
#elif defined(SIDESTEP_X86_64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

#ifdef SIDESTEP_X86_64

/// What CPUID leaves in EAX, EBX, ECX and EDX. Under a hypervisor each call takes microseconds.
[[nodiscard]] inline std::array<std::uint32_t, 4> cpuid(int leaf) {
  std::array<std::uint32_t, 4> registers{};
#ifdef _MSC_VER
  std::array<int, 4> numbers{};
  __cpuidex(numbers.data(), leaf, 0);
  std::memcpy(registers.data(), numbers.data(), sizeof registers);
#else
  __asm__("cpuid" : "=a"(registers[0]), "=b"(registers[1]), "=c"(registers[2]), "=d"(registers[3]) : "a"(leaf), "c"(0));
#endif
  return registers;
}

/// XCR0: the registers that the system keeps for each thread. Requires OSXSAVE.
[[nodiscard]] inline std::uint32_t saved_registers() {
#if defined(_MSC_VER) && !defined(__clang__)
  return static_cast<std::uint32_t>(_xgetbv(0));
#else
  std::uint32_t low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}

#endif

}  // namespace sidestep
