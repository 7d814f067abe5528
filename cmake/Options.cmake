include(CMakeDependentOption)
include(GNUInstallDirs)

option(SIDESTEP_STATIC "Link third-party libraries, and the program, statically" ${PROJECT_IS_TOP_LEVEL})

# A parent project gets the readers and the renderer if their libraries are there, and the core in any case.
set(format_dependencies yaml rapidjson utfcpp pugixml zlib zstd png fmt)
set(formats_by_default ON)
if(NOT PROJECT_IS_TOP_LEVEL)
  sidestep_find_all(advice ${format_dependencies})
  string(COMPARE EQUAL "${advice}" "" formats_by_default)
endif()

option(SIDESTEP_FORMATS "Build the file readers and the renderer" ${formats_by_default})
cmake_dependent_option(SIDESTEP_PROGRAM "Build the sidestep program" ${PROJECT_IS_TOP_LEVEL} SIDESTEP_FORMATS OFF)
cmake_dependent_option(SIDESTEP_PYTHON "Build the Python module" OFF SIDESTEP_FORMATS OFF)
cmake_dependent_option(SIDESTEP_TESTS "Build the tests" OFF SIDESTEP_PROGRAM OFF)
cmake_dependent_option(SIDESTEP_BENCHMARKS "Build the benchmarks" OFF SIDESTEP_PROGRAM OFF)
option(SIDESTEP_INSTALL "Add install rules and packaging" ${PROJECT_IS_TOP_LEVEL})
option(SIDESTEP_QUICK_BUILD "Favour build time: optimise only the core, and precompile GoogleTest's header" OFF)
set(SIDESTEP_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

# All at once, so that one message names everything to install.
set(needed highway)
if(SIDESTEP_FORMATS)
  list(APPEND needed ${format_dependencies})
endif()
if(SIDESTEP_PROGRAM)
  list(APPEND needed cli11)
endif()
sidestep_require(${needed})

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
if(MSVC)
  add_compile_options(/W3 /bigobj /permissive- /utf-8)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  # Fusing a product with a sum, as compilers do for Arm, would round distances otherwise than on other processors.
  add_compile_options(-ffp-contract=off)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises a false alarm on "text" + std::string.
  add_compile_options(-Wno-restrict)
endif()

if(MINGW)
  # Nothing built here needs MinGW's own DLLs beside it.
  add_link_options(-static)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows GCC does not align the stack for AVX, though its code counts on that.
    add_compile_options(-Wa,-mbig-obj,-muse-unaligned-vector-move)
  endif()
elseif(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
endif()

if(SIDESTEP_SANITIZERS)
  add_compile_options(-fsanitize=${SIDESTEP_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SIDESTEP_SANITIZERS})
endif()

# What follows is not for a parent project's build.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

find_program(SIDESTEP_CCACHE ccache)
if(SIDESTEP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_HOST_WIN32)
  # Relative paths let clones share a cache; the sloppiness is what ccache needs for precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros
      ${SIDESTEP_CCACHE})
endif()

find_program(SIDESTEP_MOLD mold)
if(SIDESTEP_QUICK_BUILD AND SIDESTEP_MOLD AND LINUX AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()
