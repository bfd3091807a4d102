# The licences of other projects' code that is inside our binaries, and what the LGPL asks for beyond that.
set(notices ${CMAKE_INSTALL_DOCDIR}/licences)

get_property(names GLOBAL PROPERTY TONEWRIGHT_LICENCES)
foreach(name ${names})
    get_property(files GLOBAL PROPERTY TONEWRIGHT_LICENCE_${name})
    install(FILES ${files} DESTINATION ${notices}/${name} COMPONENT licences)
endforeach()

# Whoever gets a program with an LGPL library inside must be able to build it again with a changed library. So they get
# the source of both.
get_property(originals GLOBAL PROPERTY TONEWRIGHT_LGPL_SOURCES)
if(NOT originals)
    return()
endif()
foreach(original ${originals})
    if(IS_DIRECTORY ${original})
        install(DIRECTORY ${original} DESTINATION ${notices}/source COMPONENT licences)
    else()
        install(FILES ${original} DESTINATION ${notices}/source COMPONENT licences)
    endif()
endforeach()
install(FILES rebuilding.txt DESTINATION ${notices} RENAME README.txt COMPONENT licences)

set(own_source ${CMAKE_CURRENT_BINARY_DIR}/tonewright-${PROJECT_VERSION}-source.tar.gz)
install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] -E tar czf [[${own_source}]]
        CMakeLists.txt LICENSE Makefile README.md apps cmake docs examples include packaging scripts src
    WORKING_DIRECTORY [[${PROJECT_SOURCE_DIR}]] COMMAND_ERROR_IS_FATAL ANY)" COMPONENT licences)
install(FILES ${own_source} DESTINATION ${notices}/source COMPONENT licences)
