// The map as one picture: whole routes, or a heat map, and the hazards as they stand when the replay opens.
#pragma once

#include "show/pictures/bitmap.hpp"
#include "show/scene/scene.hpp"

namespace sidestep::render {

/// `corner` is the pixel at the map's top left. Each of the scene's samples becomes a square of `sample_pixels`.
void paint_map(const Scene& scene, Bitmap& bitmap, Cell corner, int sample_pixels, bool terrain_icons);

}  // namespace sidestep::render
