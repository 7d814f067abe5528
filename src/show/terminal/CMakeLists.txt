file(GLOB sources CONFIGURE_DEPENDS *.cpp)
sidestep_add_library(terminal SOURCES ${sources} LIBRARIES sidestep::formats sidestep::render USES fmt)
