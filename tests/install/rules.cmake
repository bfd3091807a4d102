# The examples are built for real against the installed tree. This gives them the project's warnings and its linter.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
add_library(examples OBJECT ${example_sources})
target_link_libraries(examples PRIVATE tonewright::tonewright)

# Other programs cannot link a sanitised library, and a folder given as an absolute path cannot be moved.
if(TONEWRIGHT_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT TONEWRIGHT_INSTALL OR IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}")
    return()
endif()

# Each test_*.sh is a test. All use the tree that install.sh leaves; common.sh says what they are given.
set(environment SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} LIBDIR=${CMAKE_INSTALL_LIBDIR}
    CC=${CMAKE_C_COMPILER})
add_test(NAME install COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/install.sh)
set_tests_properties(install PROPERTIES ENVIRONMENT "${environment}" FIXTURES_SETUP installed)

file(GLOB scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/test_*.sh)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    string(REPLACE test_ test_install_ name ${name})
    add_test(NAME ${name} COMMAND sh ${script})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "${environment}" FIXTURES_REQUIRED installed SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
