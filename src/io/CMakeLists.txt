# The library sidestep::formats. The contests are a library of their own.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp ../os/*.cpp)
list(FILTER sources EXCLUDE REGEX "/os/pages.cpp$|/io/contest/[a-z_]+.cpp$")
# left_out.cpp stands in for these.
set(only_for_yaml /yaml_[a-z]+.cpp$)
set(only_for_pugixml /tiled/xml.cpp$)
set(only_for_png /image/png.cpp$)
set(only_for_stb /image/jpeg.cpp$)
foreach(name IN LISTS SIDESTEP_WITHOUT)
  if(DEFINED only_for_${name})
    list(FILTER sources EXCLUDE REGEX ${only_for_${name}})
  endif()
endforeach()
sidestep_add_library(
  formats
  SOURCES ${sources}
  LIBRARIES sidestep::core
  USES yaml rapidjson utfcpp pugixml png stb zlib zstd fmt)
# stb_image is compiled into this file, and defines many macros.
set_source_files_properties(image/jpeg.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
sidestep_add_system_sources(sidestep_formats)
