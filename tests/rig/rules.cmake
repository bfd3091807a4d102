# Only the rig shares memory between threads, so only it is compiled again.
file(GLOB rig_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/rig/*.c)
tw_add_thread_sanitizer_test(test_swaps_tsan rig/test_swaps.c ${rig_sources})

target_link_libraries(test_fixed_point PRIVATE PkgConfig::SpeexDsp)
target_link_options(test_fixed_point PRIVATE LINKER:--wrap=speex_resampler_process_float)
target_link_libraries(test_matching PRIVATE PkgConfig::Ebur128)
