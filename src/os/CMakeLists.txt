# What only the programs need of the operating system. The libraries' part is in their own lists of sources, so that
# they link no threads, signals or mutable globals.
find_package(Threads REQUIRED)
add_library(tonewright_os STATIC clock.c descriptor.c path.c process.c shared_library.c terminal.c thread.c)
set_target_properties(tonewright_os PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(tonewright_os PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tonewright_os PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
