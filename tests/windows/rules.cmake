# The tests as Windows programs, under Wine. These rules come last, so they can leave out what the others made.
if(NOT WIN32)
    return()
endif()
set(here ${CMAKE_CURRENT_LIST_DIR})

get_target_property(sources test_support SOURCES)
list(FILTER sources EXCLUDE REGEX "/child\\.c$")
set_target_properties(test_support PROPERTIES SOURCES "${sources};${here}/posix/posix.c")
target_include_directories(test_support PUBLIC ${here}/posix)
target_compile_options(test_support PUBLIC "SHELL:-include \"${here}/posix/posix.h\"")
# With -O1 they build in half the time. The build for Linux holds them to the warnings that misfire here.
target_compile_options(test_support PUBLIC -O1 -Wno-format -Wno-conversion -Wno-unused-function)
target_link_options(test_support INTERFACE LINKER:--stack,8388608)
target_link_libraries(test_support PUBLIC tonewright_os)

# The tests' shell finds this in the build folder.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/tonewright CONTENT "#!/bin/sh\nexec wine '$<TARGET_FILE:tonewright>' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
set_tests_properties(test_api PROPERTIES ENVIRONMENT WINEPATH=${PROJECT_BINARY_DIR})

# These are about fork(), signals and resource limits, or about what is not built for Windows.
get_directory_property(left_out TESTS)
list(FILTER left_out INCLUDE REGEX
    "^test_(address_space|browser|faults|firmware|includes|setup|live.*|plugin_.*|released_plugin|window|window_lv2|(clap|vst3)_realtime|.*no_memory|ardour|qtractor)$")
set_tests_properties(${left_out} PROPERTIES LABELS posix)
foreach(name ${left_out} examples)
    if(TARGET ${name})
        set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()

add_executable(test_windows_command ${here}/command.c)
target_link_libraries(test_windows_command PRIVATE test_support tonewright_static)
add_dependencies(test_windows_command tonewright)
add_test(NAME test_windows_command COMMAND test_windows_command)
add_test(NAME test_windows_zip COMMAND sh ${here}/zip.sh ${PROJECT_BINARY_DIR})

if(TARGET tonewright_window)
    add_executable(test_windows_window ${here}/window.c window/desk_windows.c)
    target_link_libraries(test_windows_window PRIVATE test_scenarios test_support tonewright_window)
    add_dependencies(test_windows_window tonewright)
    add_test(NAME test_windows_window COMMAND test_windows_window)
    # There is one pointer, and one window in front.
    set_tests_properties(test_windows_window test_clap_window test_vst3_window PROPERTIES RESOURCE_LOCK screen TIMEOUT 300)
endif()
