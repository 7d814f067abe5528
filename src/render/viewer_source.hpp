// The files of viewer/, which CMake embeds.
#pragma once

namespace sidestep::render {

extern const char* const viewer_style;
extern const char* const viewer_body;
extern const char* const viewer_script;

}  // namespace sidestep::render
