# check_core links nothing but the core, so its cases come from a program that has the full library.
set(cases ${CMAKE_CURRENT_BINARY_DIR}/core_cases.bin)
add_executable(make_cases ${CMAKE_CURRENT_LIST_DIR}/make_cases.c)
target_link_libraries(make_cases PRIVATE test_support tonewright_static)
add_test(NAME core_cases COMMAND make_cases ${cases})
set_tests_properties(core_cases PROPERTIES FIXTURES_SETUP core_cases)

add_executable(check_core ${CMAKE_CURRENT_LIST_DIR}/check_core.c)
target_link_libraries(check_core PRIVATE tonewright::core m)
add_test(NAME test_core COMMAND check_core ${cases})
set_tests_properties(test_core PROPERTIES FIXTURES_REQUIRED core_cases)

if(NOT TONEWRIGHT_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME test_core_symbols
        COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/symbols.sh ${CMAKE_NM} $<TARGET_FILE:tonewright_core>)
    add_test(NAME test_core_alone
        COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/alone.sh ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/alone ${cases} env
            -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DTONEWRIGHT_KERNELS=portable)
    set_tests_properties(test_core_alone PROPERTIES FIXTURES_REQUIRED core_cases)
endif()
