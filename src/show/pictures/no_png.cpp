// Takes the place of png.cpp in a build without libpng, or without stb for its text.
#include "sidestep/error.hpp"
#include "sidestep/render.hpp"

namespace sidestep {

std::string to_png(const Scenario& /*scenario*/, const Result& /*result*/, const RenderOptions& /*options*/) {
  throw InputError("this build of Sidestep does not write PNG images");
}

}  // namespace sidestep
