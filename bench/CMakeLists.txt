add_executable(make_bank make_bank.c)
target_link_libraries(make_bank PRIVATE test_support)

add_executable(time_bank time_bank.c)
target_link_libraries(time_bank PRIVATE tonewright_bank_static)

add_executable(measure_rig measure_rig.c)
target_link_libraries(measure_rig PRIVATE tonewright_static m)

add_executable(measure_matching measure_matching.c)
target_link_libraries(measure_matching PRIVATE tonewright_static PkgConfig::Ebur128 PkgConfig::SndFile m)

if(NOT CMAKE_CROSSCOMPILING)
    add_executable(time_engine time_engine.c ceiling.c)
    target_link_libraries(time_engine PRIVATE test_support tonewright_static)
    include(CheckCCompilerFlag)
    check_c_compiler_flag(-march=native HAS_MARCH_NATIVE)
    set_source_files_properties(ceiling.c PROPERTIES COMPILE_OPTIONS "-O2;$<$<BOOL:${HAS_MARCH_NATIVE}>:-march=native>")
endif()
