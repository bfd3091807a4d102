# examples/pedal, and the programs that check it on the emulated board. run.sh builds this.
cmake_minimum_required(VERSION 3.21)
project(pedal_checks LANGUAGES C)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -Werror)
add_subdirectory(../../examples/pedal example)

foreach(source check_amp.c check_sound.c ../core/check_core.c)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_include_directories(${name} PRIVATE ..)
    target_link_libraries(${name} PRIVATE amp board m)
endforeach()
