sidestep_add_test(
  contest_test
  SOURCES process_test.cpp readers_test.cpp solutions.cpp stress_test.cpp
  LIBRARIES sidestep::contest)
