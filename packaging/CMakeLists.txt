# What is installed, but for the plugins, which have their own rules. No file names the prefix, so it can be chosen when
# installing, and the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

include(libraries.cmake)
include(licences.cmake)
if(TONEWRIGHT_COMMAND)
    install(TARGETS tonewright COMPONENT command)
    add_subdirectory(help)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT TONEWRIGHT_CORE_ONLY)
    install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT manual)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
        DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT manual
        FILES_MATCHING REGEX "\\.(md|png|svg|c|h)$" PATTERN CMakeLists.txt PATTERN "build*" EXCLUDE)
    if(WIN32)
        add_subdirectory(windows)
    elseif(NOT APPLE)
        add_subdirectory(debian)
    endif()
endif()
