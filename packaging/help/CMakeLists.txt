# The man page and the completions are made from the same tables as --help, so they cannot disagree with it.
if(CMAKE_CROSSCOMPILING)
    message(STATUS "The man page and the completions are left out: they need a program that runs here")
    return()
endif()

add_executable(tonewright_write_help write_help.c)
target_include_directories(tonewright_write_help PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(tonewright_write_help PRIVATE tonewright_cli tonewright_static)
add_custom_target(tonewright_help ALL)

# Makes a file from the template <kind>.in.
function(tw_install_help kind file_name folder)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${kind}/${file_name})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${kind})
    add_custom_command(OUTPUT ${output}
        COMMAND tonewright_write_help ${kind} ${kind}.in ${output}
        DEPENDS tonewright_write_help ${kind}.in
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
    target_sources(tonewright_help PRIVATE ${output})
    install(FILES ${output} DESTINATION ${folder} COMPONENT command)
endfunction()

tw_install_help(man tonewright.1 ${CMAKE_INSTALL_MANDIR}/man1)
tw_install_help(bash tonewright ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
tw_install_help(zsh _tonewright ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
tw_install_help(fish tonewright.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
