add_executable(make_bank make_bank.c)
target_link_libraries(make_bank PRIVATE test_support)

add_executable(time_bank time_bank.c)
target_link_libraries(time_bank PRIVATE tonewright_bank_static)

add_executable(measure_rig measure_rig.c)
target_link_libraries(measure_rig PRIVATE tonewright_static m)
