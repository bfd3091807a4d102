# The man page and the completions are made from the command's own --help, so they cannot disagree with it.
find_program(TONEWRIGHT_AWK awk)
if(CMAKE_CROSSCOMPILING OR NOT TONEWRIGHT_AWK)
    message(STATUS "The man page and the completions are left out: they need awk, and a command that runs here")
    return()
endif()

add_custom_target(tonewright_help ALL)

# Makes a file from <kind>.in and <kind>.awk.
function(tw_install_help kind file_name folder)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${kind}/${file_name})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${kind})
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -E env TONEWRIGHT=$<TARGET_FILE:tonewright> OUTPUT=${output}
            ${TONEWRIGHT_AWK} -f help.awk -f ${kind}.awk ${kind}.in
        DEPENDS tonewright help.awk ${kind}.awk ${kind}.in
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
    target_sources(tonewright_help PRIVATE ${output})
    install(FILES ${output} DESTINATION ${folder} COMPONENT command)
endfunction()

tw_install_help(man tonewright.1 ${CMAKE_INSTALL_MANDIR}/man1)
tw_install_help(bash tonewright ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
tw_install_help(zsh _tonewright ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
tw_install_help(fish tonewright.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
