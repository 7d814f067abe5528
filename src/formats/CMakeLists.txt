# One library holds these layers, lowest first, and this directory, which tells the formats apart.
file(GLOB sources CONFIGURE_DEPENDS ../text/*.cpp ../os/*.cpp ../document/*.cpp ../schema/*.cpp ../foreign/*.cpp *.cpp)
list(FILTER sources EXCLUDE REGEX "/os/pages.cpp$")
# left_out.cpp stands in for these.
set(only_for_yaml /yaml_[a-z]+.cpp$)
set(only_for_pugixml /tiled_xml.cpp$)
set(only_for_png /image_png.cpp$)
foreach(name IN LISTS SIDESTEP_WITHOUT)
  if(DEFINED only_for_${name})
    list(FILTER sources EXCLUDE REGEX ${only_for_${name}})
  endif()
endforeach()
sidestep_add_library(
  formats
  SOURCES ${sources}
  LIBRARIES sidestep::core
  USES yaml rapidjson pugixml png zlib zstd fmt)
sidestep_add_system_sources(sidestep_formats)
