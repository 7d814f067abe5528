file(GLOB sources CONFIGURE_DEPENDS *.cpp)
sidestep_add_program(
  sidestep
  SOURCES ${sources}
  LIBRARIES sidestep::contest sidestep::terminal sidestep::render
  USES cli11 fmt)
sidestep_check_layers(sidestep cli)
