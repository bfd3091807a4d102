# A project that takes only the core.
cmake_minimum_required(VERSION 3.21)
project(alone LANGUAGES C)

set(TONEWRIGHT_CORE_ONLY ON)
add_subdirectory(../../.. tonewright)

add_executable(check_core ../check_core.c)
target_link_libraries(check_core PRIVATE tonewright::core m)
