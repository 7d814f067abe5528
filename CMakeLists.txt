cmake_minimum_required(VERSION 3.25)
project(sidestep VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)

# Only Highway's headers are used: loading its shared library costs more than a whole small run.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_package(Threads REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS src/model/*.cpp src/timeline/*.cpp src/wave/*.cpp src/plan/*.cpp src/check/*.cpp)
add_library(sidestep_core STATIC ${core_sources})
add_library(sidestep::core ALIAS sidestep_core)
target_include_directories(sidestep_core PUBLIC include PRIVATE src ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(sidestep_core PRIVATE Threads::Threads)
