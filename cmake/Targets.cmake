# How Sidestep's libraries, programs and tests are declared.
include(CheckCXXSourceCompiles)

# sidestep_use(TARGET NAME...) links the third-party libraries that Dependencies.cmake knows by those names.
function(sidestep_use target)
  foreach(name IN LISTS ARGN)
    sidestep_require(${name})
    if(SIDESTEP_${name}_LIBRARY)
      target_link_libraries(${target} PRIVATE sidestep::dependency_${name})
      set_property(TARGET ${target} APPEND PROPERTY SIDESTEP_LINKED_DEPENDENCIES ${name})
    else()
      # Headers that only our sources include are no concern of the installed package.
      target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:sidestep::dependency_${name}>)
    endif()
  endforeach()
endfunction()

function(sidestep_check_layers target library)
  add_custom_command(TARGET ${target} PRE_LINK
                     COMMAND ${CMAKE_COMMAND} -DLIBRARY=${library} -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)
endfunction()

# sidestep_add_library(NAME SOURCES ... [LIBRARIES lower layers] [USES third-party names])
# defines sidestep_NAME and its alias sidestep::NAME.
function(sidestep_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;USES")
  set(target sidestep_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(sidestep::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT SIDESTEP_INSTALL)
    # A parent project compiles only what it links.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Without this, position-independent code loses inlining between the functions of one file.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  target_include_directories(
    ${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  sidestep_check_layers(${target} ${name})
  target_link_libraries(${target} PUBLIC ${arg_LIBRARIES})
  sidestep_use(${target} ${arg_USES})
endfunction()

# Adds this system's side of src/os to a library.
function(sidestep_add_system_sources target)
  if(WIN32)
    set(folders windows)
  elseif(APPLE)
    set(folders posix macos)
  else()
    set(folders posix linux)
  endif()
  list(TRANSFORM folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/os/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  target_sources(${target} PRIVATE ${sources})
  # The macros of these systems' headers must not reach other files.
  if(WIN32 OR APPLE)
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# Gives a Windows program what it would have elsewhere: UTF-8 arguments, wildcards expanded, and 8 MiB of stack.
function(sidestep_set_up_for_windows program)
  set(folder ${PROJECT_SOURCE_DIR}/src/os/windows)
  if(MSVC)
    target_sources(${program} PRIVATE ${folder}/program.manifest)
    target_link_options(${program} PRIVATE setargv.obj /STACK:8388608)
  else()
    target_sources(${program} PRIVATE ${folder}/program.rc)
    target_link_options(${program} PRIVATE -l:CRT_glob.o LINKER:--stack,8388608)
  endif()
endfunction()

# sidestep_add_program(NAME SOURCES ... [LIBRARIES ...] [USES ...]) puts a program at the top of the build tree.
# It is fully static where the system allows, since loading shared libraries would be most of a small run.
function(sidestep_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;USES")
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name} PRIVATE SIDESTEP_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  sidestep_use(${name} ${arg_USES})

  get_property(uses_shared_library GLOBAL PROPERTY SIDESTEP_USES_SHARED_LIBRARY)
  if(WIN32)
    sidestep_set_up_for_windows(${name})
  elseif(SIDESTEP_STATIC AND NOT SIDESTEP_SANITIZERS AND NOT uses_shared_library)
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    check_cxx_source_compiles("#include <string>\nint main() { return std::stoi(\"0\"); }" SIDESTEP_CAN_LINK_STATIC)
    if(SIDESTEP_CAN_LINK_STATIC)
      target_link_options(${name} PRIVATE -static)
    endif()
  endif()
endfunction()
