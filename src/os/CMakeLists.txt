# What only the programs need of the operating system. The libraries' part is in their own lists of sources, so that
# they link no threads, signals or mutable globals.
set(sources clock.c descriptor.c desktop.c path.c process.c program.c terminal.c thread.c)
if(WIN32)
    list(APPEND sources command_line.c wildcards.c)
else()
    list(APPEND sources shared_library.c)
endif()
list(TRANSFORM sources PREPEND ${tonewright_system}/)

add_library(tonewright_os STATIC thread_group.c ${sources})
set_target_properties(tonewright_os PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(tonewright_os PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tonewright_os PRIVATE tonewright_static Threads::Threads ${CMAKE_DL_LIBS})

# A program that calls tw_start_program() links this.
add_library(tonewright_program INTERFACE)
target_link_libraries(tonewright_program INTERFACE tonewright_os)
if(WIN32)
    target_link_options(tonewright_program INTERFACE LINKER:--wrap=__mingw_vfprintf LINKER:--stack,8388608)
endif()
