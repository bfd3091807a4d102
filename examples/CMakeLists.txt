# A project of its own, which uses an installed Tonewright.
cmake_minimum_required(VERSION 3.21)
project(tonewright_examples LANGUAGES C)

find_package(tonewright 0.1 REQUIRED COMPONENTS bank)

add_executable(play_model play_model.c)
target_link_libraries(play_model PRIVATE tonewright::tonewright)

add_executable(play_in_fixed_memory play_in_fixed_memory.c)
target_link_libraries(play_in_fixed_memory PRIVATE tonewright::core)

include(CheckIncludeFile)
check_include_file(threads.h has_c11_threads) # MinGW-w64 and macOS lack them.
if(has_c11_threads)
    find_package(Threads REQUIRED)
    add_executable(swap_models swap_models.c)
    target_link_libraries(swap_models PRIVATE tonewright::tonewright Threads::Threads)
endif()

add_executable(list_bank list_bank.c)
target_link_libraries(list_bank PRIVATE tonewright::bank)
