add_library(sidestep_trials STATIC damage.cpp judge.cpp judge_fleet.cpp robot_trial.cpp shrink.cpp trial.cpp)
target_include_directories(sidestep_trials PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sidestep_trials PUBLIC sidestep_reference sidestep::formats)

sidestep_add_program(sidestep_soak SOURCES soak.cpp LIBRARIES sidestep_trials)
sidestep_add_program(sidestep_plans SOURCES plans.cpp LIBRARIES sidestep_trials)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
sidestep_add_test(core_test SOURCES ${tests} LIBRARIES sidestep_trials)
