#include "render/reel.hpp"

#include <gtest/gtest.h>

namespace sidestep::render {
namespace {

TEST(Reel, ShowsAShortWaitWhole) {
  const Reel reel{{{0, 5}, {200, 210}}, 210, 1000};
  EXPECT_EQ(reel.frames(), 211);
  EXPECT_EQ(reel.spans().size(), 1U);
}

TEST(Reel, SkipsALongWaitButForItsEnds) {
  constexpr Tick door = 1'000'000'000'000'000;
  const Reel reel{{{0, 5}, {door, door + 3}}, door + 3, 1000};
  ASSERT_EQ(reel.spans().size(), 2U);
  EXPECT_LT(reel.frames(), 50);
  EXPECT_FALSE(reel.abridged());
  EXPECT_EQ(reel.tick_of(reel.frames() - 1), door + 3);
  EXPECT_EQ(reel.tick_of(reel.frame_from(door - 1)), door - 1);
  EXPECT_EQ(reel.frame_from(door / 2), reel.spans()[1].frame);
  EXPECT_TRUE(reel.opens_span(reel.frame_from(door / 2)));
  EXPECT_EQ(reel.frame_after(door + 3), reel.frames());
}

TEST(Reel, KeepsTheEndsAndTheFocusWhenAbridged) {
  for (const Tick focus : {0, 31, 5'000, 9'999}) {
    const Reel reel{{{0, 9'999}}, 9'999, 90, focus};
    EXPECT_TRUE(reel.abridged());
    EXPECT_EQ(reel.frames(), 90);
    for (const Tick kept : {Tick{0}, focus, Tick{9'999}}) {
      EXPECT_EQ(reel.tick_of(reel.frame_from(kept)), kept);
    }
  }
}

TEST(Reel, TakesTicksAtTheEndsOfTheirRange) {
  const Reel reel{{{-forever, -1}, {forever, forever}}, forever, 1000};
  EXPECT_EQ(reel.tick_of(0), 0);
  EXPECT_EQ(reel.tick_of(reel.frames() - 1), forever - 1);
}

}  // namespace
}  // namespace sidestep::render
