// DejaVu Sans, which CMake embeds from the system's copy. The font's own tables hold its licence.
#pragma once

namespace sidestep::render {

extern const unsigned char* const font_data;

}  // namespace sidestep::render
