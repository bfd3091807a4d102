# A pedal's firmware, for an emulated board. It needs the toolchain file cmake/cortex-m.cmake; "make pedal" does all that.
cmake_minimum_required(VERSION 3.21)
project(pedal LANGUAGES C)

set(TONEWRIGHT_CORE_ONLY ON)
set(TONEWRIGHT_KERNELS scalar CACHE STRING "")
add_subdirectory(../.. tonewright)

set(FACTORY_MODEL_FOLDER "" CACHE PATH "Has factory.h, from: tonewright convert MODEL factory.h")
set(PLAYING_BYTES 110000 CACHE STRING "The most RAM that a model may need to play, by tonewright info --memory")
set(LOADING_BYTES 40000 CACHE STRING "The same, to load")

add_library(amp OBJECT amp.c)
target_link_libraries(amp PUBLIC tonewright::core)
target_include_directories(amp PUBLIC .)

# Where each board has its memory. A second flash chip, for the user's model, is stood in for by RAM that the emulator
# fills.
if(CORTEX STREQUAL m33)
    set(layout __flash=0x10000000 __ram=0x80000000 board_slot=0x38000000)
elseif(CORTEX STREQUAL m4)
    set(layout __flash=0 __ram=0x21000000 board_slot=0x20000000)
else()
    set(layout __flash=0 __ram=0x60000000 board_slot=0x20000000)
endif()
list(APPEND layout __flash_size=0x400000 __ram_size=0x1000000)
list(TRANSFORM layout PREPEND LINKER:--defsym=)
add_library(board OBJECT emulated_board.c)
target_link_options(board PUBLIC --oslib=semihost --crt0=semihost ${layout})

add_executable(pedal main.c)
target_link_libraries(pedal PRIVATE amp board)
target_include_directories(pedal PRIVATE ${FACTORY_MODEL_FOLDER})
target_compile_definitions(pedal PRIVATE PLAYING_BYTES=${PLAYING_BYTES} LOADING_BYTES=${LOADING_BYTES})
