# One library holds these layers, lowest first, and this directory, which tells the formats apart.
file(GLOB sources CONFIGURE_DEPENDS ../text/*.cpp ../os/*.cpp ../document/*.cpp ../schema/*.cpp ../foreign/*.cpp *.cpp)
list(FILTER sources EXCLUDE REGEX "/os/pages.cpp$")
# left_out.cpp stands in for these.
set(only_for_yaml /yaml_[a-z]+.cpp$)
set(only_for_pugixml /tiled_xml.cpp$)
set(only_for_png "/image_(png|jpeg).cpp$")
foreach(name IN LISTS SIDESTEP_WITHOUT)
  if(DEFINED only_for_${name})
    list(FILTER sources EXCLUDE REGEX ${only_for_${name}})
  endif()
endforeach()
set(libraries yaml rapidjson pugixml png zlib zstd fmt)
if(NOT "png" IN_LIST SIDESTEP_WITHOUT)
  list(APPEND libraries stb)
endif()
sidestep_add_library(
  formats
  SOURCES ${sources}
  LIBRARIES sidestep::core
  USES ${libraries})
# stb_image is compiled into this file, and defines many macros.
set_source_files_properties(../foreign/image_jpeg.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
sidestep_add_system_sources(sidestep_formats)
