# Each */test_*.c is a program, and support/ is what they share.
set(TONEWRIGHT_CORPUS "${PROJECT_SOURCE_DIR}/../shared/corpus" CACHE PATH "Real models and their reference audio")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC
    . ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(test_support PRIVATE
    COMMAND_FOLDER="${PROJECT_BINARY_DIR}" SANDBOX="${CMAKE_CURRENT_BINARY_DIR}/sandbox")
target_link_libraries(test_support PUBLIC
    PkgConfig::Cmocka PkgConfig::JsonC PkgConfig::SndFile PkgConfig::Zlib PkgConfig::Zip PkgConfig::Md Threads::Threads m)

include(failing/library.cmake)
include(thread_sanitizer.cmake)

file(GLOB test_sources CONFIGURE_DEPENDS */test_*.c)
foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support tonewright_demo
        $<IF:$<STREQUAL:${name},test_api>,tonewright_shared,tonewright_static> tonewright_bank_static)
    if(name MATCHES "_no_memory$")
        target_link_libraries(${name} PRIVATE test_failing)
    endif()
    if(name MATCHES "_corpus")
        target_compile_definitions(${name} PRIVATE CORPUS="${TONEWRIGHT_CORPUS}")
    endif()
    add_dependencies(${name} tonewright) # Any test may run the command.
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# A folder whose tests need more than the above says so in a file of its own.
file(GLOB folder_rules CONFIGURE_DEPENDS */rules.cmake)
foreach(rules ${folder_rules})
    include(${rules})
endforeach()
