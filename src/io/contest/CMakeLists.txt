file(GLOB sources CONFIGURE_DEPENDS *.cpp)
sidestep_add_library(contest SOURCES ${sources} LIBRARIES sidestep::formats USES fmt)
