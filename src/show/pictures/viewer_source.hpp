// The files of apps/viewer/, which CMake embeds.
#pragma once

#include <string>

namespace sidestep::render {

struct ViewerSource {
  std::string style;
  std::string body;
  std::string script;
};

[[nodiscard]] ViewerSource viewer_source();

}  // namespace sidestep::render
