# Each */test_*.c is a program, and support/ is what they share.
set(TONEWRIGHT_CORPUS "${PROJECT_SOURCE_DIR}/../shared/corpus" CACHE PATH "Real models and their reference audio")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
find_package(Threads REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC
    PkgConfig::Cmocka PkgConfig::JsonC PkgConfig::SndFile PkgConfig::Zlib Threads::Threads m)

file(GLOB test_sources CONFIGURE_DEPENDS */test_*.c)
foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support tonewright_demo
        $<IF:$<STREQUAL:${name},test_api>,tonewright_shared,tonewright_static>)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

target_compile_definitions(test_corpus PRIVATE CORPUS="${TONEWRIGHT_CORPUS}")
set_tests_properties(test_corpus PROPERTIES SKIP_RETURN_CODE 77)

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/sandbox)
add_dependencies(test_commands tonewright)
target_compile_definitions(test_commands PRIVATE
    COMMAND_FOLDER="$<TARGET_FILE_DIR:tonewright>" SANDBOX="${CMAKE_CURRENT_BINARY_DIR}/sandbox")
