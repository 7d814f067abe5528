cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES C CXX)

if(CHECKOUT)
  add_subdirectory(${CHECKOUT} sidestep)
else()
  find_package(sidestep 0.1 REQUIRED)
endif()

add_executable(core_only core_only.cpp)
target_link_libraries(core_only PRIVATE sidestep::core)

if(TARGET sidestep::formats)
  add_executable(with_formats with_formats.cpp)
  target_link_libraries(with_formats PRIVATE sidestep::formats sidestep::render)
endif()

if(TARGET sidestep::c)
  add_executable(from_c ../../c/c_test.c)
  target_link_libraries(from_c PRIVATE sidestep::c)
endif()
