# The page's modules become one script: each after those it imports, without the import and export words.
set(viewer ${PROJECT_SOURCE_DIR}/viewer)
set(modules dom unpack reel flips tracks film state camera raster shapes scenery actors stage facts panel transport
            gestures keys main)
set(script "")
foreach(module IN LISTS modules)
  file(READ ${viewer}/${module}.js source)
  string(REGEX REPLACE "\nimport [^;]*;" "" source "\n${source}")
  string(REPLACE "\nexport " "\n" source "${source}")
  string(APPEND script "${source}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer}/${module}.js)
endforeach()
file(READ ${viewer}/style.css style)
file(READ ${viewer}/body.html body)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer}/style.css ${viewer}/body.html)
configure_file(viewer_source.cpp.in viewer_source.cpp @ONLY)

sidestep_add_library(
  render
  SOURCES agent_figures.cpp bitmap.cpp captions.cpp film.cpp film_json.cpp hazard_figures.cpp html.cpp lettering.cpp
          markup.cpp onsets.cpp pack.cpp palette.cpp png.cpp raster.cpp reel.cpp still.cpp study.cpp svg.cpp svg_figures.cpp svg_layers.cpp
          svg_motion.cpp wave_log.cpp ${CMAKE_CURRENT_BINARY_DIR}/viewer_source.cpp
  LIBRARIES sidestep::core
  USES fmt png rapidjson zlib)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/viewer_source.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                                                     COMPILE_OPTIONS -Wno-overlength-strings)
