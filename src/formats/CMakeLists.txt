file(GLOB formats_sources CONFIGURE_DEPENDS *.cpp foreign/*.cpp)
sidestep_add_library(
  formats
  SOURCES ${formats_sources}
  LIBRARIES sidestep::core
  USES yaml rapidjson pugixml png zlib zstd fmt)
