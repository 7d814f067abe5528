#include "show/scene/time_axis.hpp"

#include <gtest/gtest.h>

namespace sidestep::render {
namespace {

TEST(TimeAxis, ShowsAShortWaitWhole) {
  const TimeAxis axis{{{0, 5}, {200, 210}}, 210, 1000};
  EXPECT_EQ(axis.frames(), 211);
  EXPECT_EQ(axis.spans().size(), 1U);
}

TEST(TimeAxis, SkipsALongWaitButForItsEnds) {
  constexpr Tick door = 1'000'000'000'000'000;
  const TimeAxis axis{{{0, 5}, {door, door + 3}}, door + 3, 1000};
  ASSERT_EQ(axis.spans().size(), 2U);
  EXPECT_LT(axis.frames(), 50);
  EXPECT_FALSE(axis.abridged());
  EXPECT_EQ(axis.tick_of(axis.frames() - 1), door + 3);
  EXPECT_EQ(axis.tick_of(axis.frame_from(door - 1)), door - 1);
  EXPECT_EQ(axis.frame_from(door / 2), axis.spans()[1].frame);
  EXPECT_TRUE(axis.opens_span(axis.frame_from(door / 2)));
  EXPECT_EQ(axis.frame_after(door + 3), axis.frames());
}

TEST(TimeAxis, KeepsTheEndsAndTheFocusWhenAbridged) {
  for (const Tick focus : {0, 31, 5'000, 9'999}) {
    const TimeAxis axis{{{0, 9'999}}, 9'999, 90, focus};
    EXPECT_TRUE(axis.abridged());
    EXPECT_EQ(axis.frames(), 90);
    for (const Tick kept : {Tick{0}, focus, Tick{9'999}}) {
      EXPECT_EQ(axis.tick_of(axis.frame_from(kept)), kept);
    }
  }
}

TEST(TimeAxis, TakesTicksAtTheEndsOfTheirRange) {
  const TimeAxis axis{{{-forever, -1}, {forever, forever}}, forever, 1000};
  EXPECT_EQ(axis.tick_of(0), 0);
  EXPECT_EQ(axis.tick_of(axis.frames() - 1), forever - 1);
}

}  // namespace
}  // namespace sidestep::render
