add_library(tonewright_measure STATIC
    cpu_cost.c
    key_figures.c
    pink_noise.c
    profile.c
    test_bench.c
    trainer_loudness.c)
set_target_properties(tonewright_measure PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tonewright_measure PUBLIC tonewright_static PkgConfig::KissFft m)
