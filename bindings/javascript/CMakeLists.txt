# The npm package, unpacked, in package/ of the build tree. scripts/web configures this with Emscripten.
set(package ${PROJECT_BINARY_DIR}/package)

set(exports load parse scenario_from_arrays scenario_json scenario_yaml scenario_free ask world_new world_with
            world_without world_edit edit_unpack world_since world_scenario world_free agents_parse agents_unpack
            resume_packed agents_free world_ask result_packed result_parse result_free check html summary_json
            dispatcher_new dispatcher_next dispatcher_actions dispatcher_tick dispatcher_finished dispatcher_world
            dispatcher_result dispatcher_free set_options error)
list(TRANSFORM exports PREPEND _sidestep_)
list(JOIN exports "," exports)

# What a game's turn runs through is built here, for speed, and not with the rest of the core.
set(quick planner/request planner/resume core/questions/solve core/questions/resume core/motion/motion core/motion/target
          core/world/lookup core/model/validate_agent core/tile/tile_set core/tile/flood core/search/heuristic/heuristic
          core/search/heuristic/goal_efforts core/search/heuristic/step_heuristic core/search/sparse/monotone_plan core/search/sparse/probe
          core/search/sparse/sparse_search core/search/states/playback core/search/states/state_space
          core/search/states/transitions core/search/wave/hazard_cache core/search/wave/hazard_view)
list(TRANSFORM quick REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
set_property(SOURCE ${quick} TARGET_DIRECTORY sidestep_core PROPERTY HEADER_FILE_ONLY ON)

add_executable(sidestep_wasm engine.cpp pack.cpp unpack.cpp ${quick})
set_target_properties(sidestep_wasm PROPERTIES OUTPUT_NAME sidestep SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${package})
target_include_directories(sidestep_wasm PRIVATE ${PROJECT_SOURCE_DIR}/bindings ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sidestep_wasm PRIVATE sidestep::c)
sidestep_use(sidestep_wasm highway fmt)
# The stack lies first in memory, so that an overflow traps and does not damage data.
target_link_options(
  sidestep_wasm PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sERROR_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB LINKER:--stack-first
  -sEXPORTED_FUNCTIONS=${exports},_new_hosted_planner,_malloc,_free)

# Above -O1 Emscripten would run Binaryen itself, with a flag that conda-forge's older one refuses.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(features simd exception-handling bulk-memory nontrapping-float-to-int sign-ext mutable-globals multivalue
             reference-types)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET sidestep_wasm POST_BUILD
                   COMMAND ${binaryen}/bin/wasm-opt ${features} --zero-filled-memory --low-memory-unused -Oz -Oz
                           --strip-debug --strip-producers $<TARGET_FILE:sidestep_wasm> -o $<TARGET_FILE:sidestep_wasm>)

# All but that and the kernels is built for size, and no number is written by a locale.
file(GLOB_RECURSE kernels ${PROJECT_SOURCE_DIR}/src/core/*_kernel.cpp)
set_property(SOURCE ${kernels} TARGET_DIRECTORY sidestep_core APPEND PROPERTY COMPILE_OPTIONS -O3)
foreach(target wasm core formats render c third_party_yaml third_party_zlib third_party_pugixml third_party_png)
  target_compile_options(sidestep_${target} PRIVATE -Oz -flto $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  target_compile_definitions(sidestep_${target} PRIVATE FMT_STATIC_THOUSANDS_SEPARATOR=0)
endforeach()
target_compile_options(sidestep_wasm PRIVATE -O2)

target_compile_definitions(sidestep_third_party_zlib PRIVATE DYNAMIC_CRC_TABLE)

file(GLOB earlier_copies ${package}/*.js)
file(REMOVE_RECURSE ${package}/licenses ${earlier_copies})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS package/*)
list(FILTER files EXCLUDE REGEX "/(scenario|result)\\.d\\.ts[^/]*$")
foreach(file IN LISTS files)
  configure_file(${file} ${package}/ @ONLY)
endforeach()
find_program(SIDESTEP_HOST_PYTHON NAMES python3 python REQUIRED)
add_custom_target(sidestep_types ALL ${SIDESTEP_HOST_PYTHON} ${PROJECT_SOURCE_DIR}/bindings/generate.py javascript ${package})

set(licences ${package}/licenses)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${package}/ COPYONLY)
configure_file(${SIDESTEP_LIBRARY_SOURCES}/yaml/License ${licences}/libyaml.txt COPYONLY)
configure_file(${SIDESTEP_LIBRARY_SOURCES}/pugixml/LICENSE.md ${licences}/pugixml.txt COPYONLY)
configure_file(${SIDESTEP_LIBRARY_SOURCES}/png/LICENSE ${licences}/libpng.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${licences}/emscripten.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${licences}/musl.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT ${licences}/libc++.txt COPYONLY)
# These two state theirs in the first comment of their headers.
foreach(header ${SIDESTEP_LIBRARY_SOURCES}/zlib/zlib.h ${SIDESTEP_fmt_INCLUDE_DIR}/fmt/format.h)
  file(READ ${header} text LIMIT 4000)
  string(FIND "${text}" "*/" end)
  string(SUBSTRING "${text}" 0 ${end} text)
  cmake_path(GET header PARENT_PATH folder)
  cmake_path(GET folder FILENAME library)
  file(WRITE ${licences}/${library}.txt "${text}*/\n")
endforeach()
foreach(headers libhwy-dev libutfcpp-dev rapidjson-dev)
  configure_file(/usr/share/doc/${headers}/copyright ${licences}/${headers}.txt COPYONLY)
endforeach()
