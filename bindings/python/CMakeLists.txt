find_package(Python 3.10 REQUIRED COMPONENTS Interpreter OPTIONAL_COMPONENTS Development.Module)
if(NOT TARGET Python::Module)
  message(FATAL_ERROR "Sidestep needs Python's headers. On Debian and Ubuntu, run `sudo apt-get install python3-dev`.")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS ${sources})
target_compile_options(nanobind-static PRIVATE -w)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
target_include_directories(_native PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(_native PRIVATE SIDESTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE sidestep::formats sidestep::render)
# Keeps the libraries' symbols from meeting those of other modules in the process.
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

set(records ${CMAKE_CURRENT_BINARY_DIR}/_records)
add_custom_target(sidestep_records ALL Python::Interpreter ${PROJECT_SOURCE_DIR}/bindings/generate.py python ${records})

if(SKBUILD)
  install(DIRECTORY ${records} DESTINATION sidestep COMPONENT python)
  install(TARGETS _native LIBRARY DESTINATION sidestep COMPONENT python)
  # The program itself, not a launcher: starting Python takes longer than most runs.
  install(TARGETS sidestep RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
