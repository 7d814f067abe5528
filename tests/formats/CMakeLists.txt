file(GLOB sources CONFIGURE_DEPENDS *.cpp)
sidestep_add_test(formats_test SOURCES ${sources} LIBRARIES sidestep::formats)
