// The map as one picture: whole routes, or a heat map, and the hazards as they stand when the replay opens.
#pragma once

#include "render/bitmap.hpp"

namespace sidestep::render {

/// `corner` is the pixel at the map's top left. Each of the film's samples becomes a square of `sample_pixels`.
void paint_still(const Film& film, Bitmap& bitmap, Cell corner, int sample_pixels);

}  // namespace sidestep::render
