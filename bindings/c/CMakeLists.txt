# The C API: a shared library, or a part of the WebAssembly module.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
  add_library(sidestep_c STATIC ${sources})
else()
  add_library(sidestep_c SHARED ${sources})
endif()
add_library(sidestep::c ALIAS sidestep_c)
set_target_properties(
  sidestep_c
  PROPERTIES OUTPUT_NAME sidestep EXPORT_NAME c DEFINE_SYMBOL SIDESTEP_BUILDING_LIBRARY
             VERSION ${PROJECT_VERSION} SOVERSION 0 # Releases only add to it.
             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(
  sidestep_c
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(sidestep_c PRIVATE SIDESTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(sidestep_c PRIVATE sidestep::formats sidestep::render)
sidestep_check_layers(sidestep_c c)

# Only the header's functions are exported. On Windows, the header sees to that.
if(APPLE)
  target_link_options(sidestep_c PRIVATE LINKER:-exported_symbols_list,${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
elseif(NOT WIN32 AND NOT EMSCRIPTEN)
  target_link_options(sidestep_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                      LINKER:--gc-sections)
endif()
