set(here ${CMAKE_CURRENT_LIST_DIR})
set(sandbox ${CMAKE_CURRENT_BINARY_DIR}/sandbox)
add_test(NAME test_releases COMMAND sh ${here}/releases.sh ${PROJECT_SOURCE_DIR} ${sandbox}/releases)

# Only a build that has the archives, such as that for Windows, can run this. It uses this system's own compiler.
if(TONEWRIGHT_DEPENDENCY_SOURCES)
    add_test(NAME test_nothing_installed
        COMMAND sh ${here}/nothing_installed.sh ${PROJECT_SOURCE_DIR} ${sandbox}/nothing_installed ${TONEWRIGHT_DEPENDENCY_SOURCES})
endif()
