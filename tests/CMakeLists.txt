if(CMAKE_CROSSCOMPILING)
  # Where Debian's package `googletest` puts its source.
  set(BUILD_GMOCK OFF CACHE BOOL "")
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(/usr/src/googletest googletest SYSTEM)
  set_target_properties(gtest gtest_main PROPERTIES COMPILE_OPTIONS "-w;-O0")
else()
  find_package(GTest REQUIRED)
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)

if(SIDESTEP_QUICK_BUILD AND NOT CMAKE_UNITY_BUILD)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(sidestep_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(sidestep_precompiled PRIVATE GTest::gtest)
  target_precompile_headers(sidestep_precompiled PRIVATE <gtest/gtest.h>)
endif()

# sidestep_add_test(NAME SOURCES ... [LIBRARIES ...] [USES third-party names]) builds and registers a GoogleTest
# program. It includes from src/ and tests/, and finds the checkout at SIDESTEP_SOURCE_DIR.
function(sidestep_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;USES")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE SIDESTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  sidestep_use(${name} ${arg_USES})
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  if(TARGET sidestep_precompiled)
    target_precompile_headers(${name} REUSE_FROM sidestep_precompiled)
  endif()
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

foreach(part reference core formats foreign render viewer contest cli c fuzz docs package platforms)
  add_subdirectory(${part})
endforeach()
