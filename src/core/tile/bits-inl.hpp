// A tile in vector registers, and the shifts that move all its cells one step. Included once for each Highway target.
#if defined(SIDESTEP_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SIDESTEP_BITS_INL
#undef SIDESTEP_BITS_INL
#else
#define SIDESTEP_BITS_INL
#endif

#include <hwy/highway.h>

#include "core/tile/gait.hpp"
#include "core/tile/layout.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidestep::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint64_t, 4>;
using Part = hn::Vec<Words>;
inline constexpr std::size_t words_per_part = hn::MaxLanes(Words{});
inline constexpr std::size_t part_count = 4 / words_per_part;

struct Bits {
  Part parts[part_count];
};

HWY_INLINE Bits load(const Tile& tile) {
  Bits bits;
  for (std::size_t i = 0; i < part_count; ++i) {
    bits.parts[i] = hn::LoadU(Words{}, &tile.words[i * words_per_part]);
  }
  return bits;
}

HWY_INLINE void store(const Bits& bits, Tile& tile) {
  for (std::size_t i = 0; i < part_count; ++i) {
    hn::StoreU(bits.parts[i], Words{}, &tile.words[i * words_per_part]);
  }
}

HWY_INLINE Bits no_bits() { return load(spot_tiles[no_spot]); }

HWY_INLINE Bits operator|(Bits a, const Bits& b) {
  for (std::size_t i = 0; i < part_count; ++i) {
    a.parts[i] = hn::Or(a.parts[i], b.parts[i]);
  }
  return a;
}

HWY_INLINE Bits operator&(Bits a, const Bits& b) {
  for (std::size_t i = 0; i < part_count; ++i) {
    a.parts[i] = hn::And(a.parts[i], b.parts[i]);
  }
  return a;
}

HWY_INLINE Bits operator^(Bits a, const Bits& b) {
  for (std::size_t i = 0; i < part_count; ++i) {
    a.parts[i] = hn::Xor(a.parts[i], b.parts[i]);
  }
  return a;
}

/// The cells of `a` that are not in `b`.
HWY_INLINE Bits operator-(Bits a, const Bits& b) {
  for (std::size_t i = 0; i < part_count; ++i) {
    a.parts[i] = hn::AndNot(b.parts[i], a.parts[i]);
  }
  return a;
}

HWY_INLINE bool any(const Bits& bits) {
  Part all = bits.parts[0];
  for (std::size_t i = 1; i < part_count; ++i) {
    all = hn::Or(all, bits.parts[i]);
  }
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3_DL  // One instruction, for which Highway 1.0 has no name.
  return _mm256_testz_si256(all.raw, all.raw) == 0;
#else
  return !hn::AllTrue(Words{}, hn::Eq(all, hn::Zero(Words{})));
#endif
}

HWY_INLINE Tile as_tile(const Bits& bits) {
  Tile tile;
  store(bits, tile);
  return tile;
}

// The four shifts of one part. Each takes in the column or row that crosses over from the part `beside` it.
#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Part part_eastward(Part part, Part beside) {
  return Part{((part.raw & ~Tile::last_column) << 1U) | ((beside.raw & Tile::last_column) >> 15U)};
}
HWY_INLINE Part part_westward(Part part, Part beside) {
  return Part{((part.raw & ~Tile::first_column) >> 1U) | ((beside.raw & Tile::first_column) << 15U)};
}
HWY_INLINE Part part_southward(Part part, Part beside) { return Part{(part.raw << 16U) | (beside.raw >> 48U)}; }
HWY_INLINE Part part_northward(Part part, Part beside) { return Part{(part.raw >> 16U) | (beside.raw << 48U)}; }

#elif HWY_TARGET == HWY_AVX3_DL  // Highway 1.0 has no names for these.

HWY_INLINE Part part_eastward(Part part, Part beside) { return Part{_mm256_shldi_epi16(part.raw, beside.raw, 1)}; }
HWY_INLINE Part part_westward(Part part, Part beside) { return Part{_mm256_shrdi_epi16(part.raw, beside.raw, 1)}; }
HWY_INLINE Part part_southward(Part part, Part beside) {
  return Part{_mm256_shldi_epi64(part.raw, _mm256_alignr_epi64(part.raw, beside.raw, 3), 16)};
}
HWY_INLINE Part part_northward(Part part, Part beside) {
  return Part{_mm256_shrdi_epi64(part.raw, _mm256_alignr_epi64(beside.raw, part.raw, 1), 16)};
}

#else

using Rows = hn::Repartition<std::uint16_t, Words>;

HWY_INLINE Part part_eastward(Part part, Part beside) {
  return hn::BitCast(
      Words{}, hn::Or(hn::ShiftLeft<1>(hn::BitCast(Rows{}, part)), hn::ShiftRight<15>(hn::BitCast(Rows{}, beside))));
}
HWY_INLINE Part part_westward(Part part, Part beside) {
  return hn::BitCast(
      Words{}, hn::Or(hn::ShiftRight<1>(hn::BitCast(Rows{}, part)), hn::ShiftLeft<15>(hn::BitCast(Rows{}, beside))));
}

// Byte shifts work within 128-bit blocks, so a part of two blocks first lines up each block's neighbour.
HWY_INLINE Part part_southward(Part part, Part beside) {
  const Part above = words_per_part == 4 ? hn::ConcatLowerUpper(Words{}, part, beside) : beside;
  return hn::CombineShiftRightBytes<14>(Words{}, part, above);
}
HWY_INLINE Part part_northward(Part part, Part beside) {
  const Part below = words_per_part == 4 ? hn::ConcatLowerUpper(Words{}, beside, part) : beside;
  return hn::CombineShiftRightBytes<2>(Words{}, below, part);
}

#endif

HWY_INLINE Bits eastward(Bits bits, const Bits& west) {
  for (std::size_t i = 0; i < part_count; ++i) {
    bits.parts[i] = part_eastward(bits.parts[i], west.parts[i]);
  }
  return bits;
}

HWY_INLINE Bits westward(Bits bits, const Bits& east) {
  for (std::size_t i = 0; i < part_count; ++i) {
    bits.parts[i] = part_westward(bits.parts[i], east.parts[i]);
  }
  return bits;
}

HWY_INLINE Bits southward(const Bits& bits, const Bits& north) {
  Bits moved;
  for (std::size_t i = 0; i < part_count; ++i) {
    moved.parts[i] = part_southward(bits.parts[i], (i > 0 ? bits : north).parts[(i + part_count - 1) % part_count]);
  }
  return moved;
}

HWY_INLINE Bits northward(const Bits& bits, const Bits& south) {
  Bits moved;
  for (std::size_t i = 0; i < part_count; ++i) {
    moved.parts[i] = part_northward(bits.parts[i], (i + 1 < part_count ? bits : south).parts[(i + 1) % part_count]);
  }
  return moved;
}

/// For each direction, the cells of a tile that a step that way enters.
template <bool diagonal>
struct Arrivals {
  static constexpr std::size_t count = diagonal ? 8 : 4;
  Bits by[count];

  [[nodiscard]] HWY_INLINE Bits all() const {
    Bits cells = by[0];
    for (std::size_t direction = 1; direction < count; ++direction) {
      cells = cells | by[direction];
    }
    return cells;
  }
};

/// The steps from the cells of a plane into its tile `here`, walls aside.
template <bool diagonal>
HWY_INLINE Arrivals<diagonal> shifted(const Tile* here, std::ptrdiff_t stride) {
  const Bits self = load(*here);
  const Bits north = load(here[-stride]);
  const Bits south = load(here[stride]);
  Arrivals<diagonal> arrivals;
  arrivals.by[0] = eastward(self, load(here[-1]));
  arrivals.by[1] = westward(self, load(here[1]));
  arrivals.by[2] = southward(self, north);
  arrivals.by[3] = northward(self, south);
  if constexpr (diagonal) {
    arrivals.by[4] = southward(arrivals.by[0], eastward(north, load(here[-stride - 1])));
    arrivals.by[5] = northward(arrivals.by[1], westward(south, load(here[stride + 1])));
    arrivals.by[6] = northward(arrivals.by[0], eastward(south, load(here[stride - 1])));
    arrivals.by[7] = southward(arrivals.by[1], westward(north, load(here[-stride + 1])));
  }
  return arrivals;
}

/// The same, less the diagonal steps that `corners` forbids. `floor` is the same tile of the floor's plane.
template <bool diagonal>
HWY_INLINE Arrivals<diagonal> arrivals_at(const Tile* here, std::ptrdiff_t stride, [[maybe_unused]] const Tile* floor,
                                          [[maybe_unused]] Corners corners) {
  Arrivals<diagonal> arrivals = shifted<diagonal>(here, stride);
  if constexpr (diagonal) {
    if (corners != Corners::always) {
      const Arrivals<false> from_floor = shifted<false>(floor, stride);
      for (std::size_t direction = 4; direction < 8; ++direction) {
        const Bits& in_row = from_floor.by[directions[direction].x > 0 ? 0 : 1];
        const Bits& in_column = from_floor.by[directions[direction].y > 0 ? 2 : 3];
        arrivals.by[direction] =
            arrivals.by[direction] & (corners == Corners::never ? in_row & in_column : in_row | in_column);
      }
    }
  }
  return arrivals;
}

}  // namespace sidestep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
