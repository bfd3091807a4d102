# A project in C++ alone that finds the installed package, and links the static libraries of COMPONENTS.
cmake_minimum_required(VERSION 3.21)
project(found LANGUAGES CXX)

find_package(tonewright ${VERSION} REQUIRED COMPONENTS ${COMPONENTS})
find_package(tonewright REQUIRED COMPONENTS ${COMPONENTS}) # Large projects ask more than once.

add_executable(program ../product.cpp)
add_library(plugin MODULE ../product.cpp)
target_link_libraries(program PRIVATE tonewright::tonewright_static)
target_link_libraries(plugin PRIVATE tonewright::tonewright_static)

if(TARGET tonewright::bank_static)
    enable_language(C)
    add_executable(list_bank ../../../examples/list_bank.c)
    target_link_libraries(list_bank PRIVATE tonewright::bank_static)
endif()
