# One library holds these layers, lowest first, and this directory, which tells the formats apart.
file(GLOB sources CONFIGURE_DEPENDS ../text/*.cpp ../os/*.cpp ../document/*.cpp ../schema/*.cpp ../foreign/*.cpp *.cpp)
list(FILTER sources EXCLUDE REGEX "/os/pages.cpp$")
sidestep_add_library(
  formats
  SOURCES ${sources}
  LIBRARIES sidestep::core
  USES yaml rapidjson pugixml png zlib zstd fmt)
