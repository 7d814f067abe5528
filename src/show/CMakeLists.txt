# The page's modules become one script: each after those it imports, without its comments and the words import
# and export. So their top-level names must differ, and imports cannot be renamed.
set(viewer ${PROJECT_SOURCE_DIR}/apps/viewer)
set(modules dom terms unpack axis flips tracks scene state camera raster shapes labels background figures jobs view
            facts legend agents panel playback gestures keyboard player main)
set(script "")
foreach(module IN LISTS modules)
  file(READ ${viewer}/${module}.js source)
  string(REGEX REPLACE "\nimport [^;]*;" "" source "\n${source}")
  string(REPLACE "\nexport " "\n" source "${source}")
  string(REGEX REPLACE "/\\*\\*[^*]*(\\*[^/][^*]*)*\\*/|\n *// [^\n]*" "" source "${source}")
  string(APPEND script "${source}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer}/${module}.js)
endforeach()
file(READ ${viewer}/style.css style)
file(READ ${viewer}/body.html body)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer}/style.css ${viewer}/body.html)
# They are embedded with gzip, for the WebAssembly module's sake. Its time stamp is cleared, lest each run rebuild them.
set(joined ${CMAKE_CURRENT_BINARY_DIR}/viewer.txt)
file(WRITE ${joined} "${style}<!--next-->${body}<!--next-->${script}")
file(SIZE ${joined} joined_size)
file(ARCHIVE_CREATE OUTPUT ${joined}.gz PATHS ${joined} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
file(READ ${joined}.gz head LIMIT 4 HEX)
file(READ ${joined}.gz rest OFFSET 8 HEX)
string(REGEX REPLACE "(..)" "0x\\1," packed "${head}00000000${rest}")
file(CONFIGURE OUTPUT viewer_data.cpp CONTENT [[#include "show/pictures/pack.hpp"
static constexpr unsigned char bytes[] = {@packed@};
constinit const sidestep::render::Gzipped sidestep::render::viewer_data{bytes, @joined_size@};]] @ONLY)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/viewer_data.cpp)

# The terminal is a library of its own.
file(GLOB sources CONFIGURE_DEPENDS words/*.cpp scene/*.cpp pictures/*.cpp)
set(libraries fmt png rapidjson zlib)

if("stb" IN_LIST SIDESTEP_WITHOUT)
  list(FILTER sources EXCLUDE REGEX "/(png|font).cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/no_png.cpp$")
  # The PNG's font. It is embedded whole, so that its licence goes wherever it does.
  find_file(SIDESTEP_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts ~/Library/Fonts $ENV{WINDIR}/Fonts
            PATH_SUFFIXES fonts truetype/dejavu dejavu dejavu-sans-fonts TTF NO_CMAKE_FIND_ROOT_PATH)
  if(NOT SIDESTEP_FONT)
    message(FATAL_ERROR "Sidestep needs the font DejaVu Sans. On Debian and Ubuntu, run\n"
                        "  sudo apt-get install fonts-dejavu-core\nElsewhere, set SIDESTEP_FONT to DejaVuSans.ttf.")
  endif()
  file(READ ${SIDESTEP_FONT} font HEX)
  string(REPEAT "." 64 piece)
  string(REGEX REPLACE "${piece}" "\\0\"\n\"" font "${font}")
  string(REGEX REPLACE "([0-9a-f].)" "\\\\x\\1" font "${font}")
  file(CONFIGURE OUTPUT font_data.cpp CONTENT [[#include "show/pictures/font.hpp"
const unsigned char sidestep::render::font_data[] = "@font@";]] @ONLY)
  list(APPEND embedded ${CMAKE_CURRENT_BINARY_DIR}/font_data.cpp)
  list(APPEND libraries stb)
endif()

sidestep_add_library(
  render
  SOURCES ${sources} ${embedded}
  LIBRARIES sidestep::core
  USES ${libraries})
target_compile_definitions(sidestep_render PRIVATE ZLIB_CONST)
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
