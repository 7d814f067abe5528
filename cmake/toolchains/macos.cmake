# macOS on Arm, from Linux, with the commands that scripts/platforms makes of Zig's tools.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
find_program(CMAKE_C_COMPILER zig-cc REQUIRED)
find_program(CMAKE_CXX_COMPILER zig-c++ REQUIRED)
find_program(CMAKE_AR zig-ar REQUIRED)
find_program(CMAKE_RANLIB zig-ranlib REQUIRED)
set(CMAKE_C_FLAGS_INIT "-target aarch64-macos.13.3")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
# Debian 12's zlib and libpng take TARGET_OS_MAC to mean Mac OS 9.
string(APPEND CMAKE_C_FLAGS_INIT " -fno-define-target-os-macros")
# CMake insists on one, though nothing is installed.
find_program(CMAKE_INSTALL_NAME_TOOL false)

set(CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
