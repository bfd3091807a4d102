cmake_minimum_required(VERSION 3.16)

# The public header is the one place that states the version.
file(STRINGS include/tonewright/common.h version_lines REGEX "^#define TW_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers "." version)
project(tonewright VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(TONEWRIGHT_COMMAND "Build the tonewright command" ${top_level})
option(TONEWRIGHT_TESTS "Build the tests, which need cmocka and the command" OFF)
option(TONEWRIGHT_WERROR "Treat warnings as errors" OFF)
option(TONEWRIGHT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)
if(TONEWRIGHT_COMMAND)
    add_subdirectory(demo)
    add_subdirectory(cli)
endif()
if(TONEWRIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
