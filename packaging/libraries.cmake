# The libraries, their headers, and what pkg-config and find_package() need.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tonewright)

# Its dependencies are given as flags: pkg-config wants the files of Requires.private even for the shared library.
function(tw_install_pkg_config static_library description)
    get_target_property(file_name ${static_library} OUTPUT_NAME)
    get_property(private_flags TARGET ${static_library} PROPERTY TONEWRIGHT_LINK_FLAG)
    get_property(dependencies TARGET ${static_library} PROPERTY TONEWRIGHT_DEPENDENCIES)
    list(TRANSFORM dependencies REPLACE "^PkgConfig::" "")
    foreach(dependency ${dependencies})
        list(APPEND private_flags ${${dependency}_LDFLAGS})
    endforeach()
    list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE needless_flags)
    list(REMOVE_ITEM private_flags "" ${needless_flags})
    list(JOIN private_flags " " private_flags)
    if(static_library STREQUAL tonewright_core) # The core is only static, so it needs libm even without --static.
        set(public_flags " -lm")
    endif()
    file(RELATIVE_PATH from_libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(library.pc.in ${file_name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file_name}.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endfunction()

# Each target has a file of its own, so that the package loads a static library only on request.
function(tw_install_target target)
    get_target_property(public_name ${target} EXPORT_NAME)
    install(TARGETS ${target} EXPORT ${target}
        LIBRARY COMPONENT libraries NAMELINK_COMPONENT development
        RUNTIME COMPONENT libraries
        ARCHIVE COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE tonewright:: FILE ${public_name}.targets.cmake
        DESTINATION ${package_folder} COMPONENT development)
endfunction()

# Also sets <name>_modules to the pkg-config modules that the static library needs.
function(tw_install_libraries name description)
    tw_install_target(${name}_shared)
    tw_install_target(${name}_static)
    tw_install_pkg_config(${name}_static "${description}")

    get_target_property(dependencies ${name}_static TONEWRIGHT_DEPENDENCIES)
    set(modules "")
    foreach(dependency ${dependencies})
        get_target_property(module ${dependency} TONEWRIGHT_MODULE)
        list(APPEND modules ${module})
    endforeach()
    set(${name}_modules ${modules} PARENT_SCOPE)
endfunction()

tw_install_target(tonewright_core)
tw_install_pkg_config(tonewright_core "Plays neural amp models, with no other library")
if(NOT TONEWRIGHT_CORE_ONLY)
    tw_install_libraries(tonewright "Plays and converts neural amp models")
endif()
if(TONEWRIGHT_BANK)
    tw_install_libraries(tonewright_bank "Opens Synthesizer V voicebanks")
else()
    set(headers_left_out PATTERN bank.h EXCLUDE)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE COMPONENT development
    FILES_MATCHING PATTERN "*.h" ${headers_left_out})

set(config ${CMAKE_CURRENT_BINARY_DIR}/tonewright-config)
configure_file(tonewright-config.cmake.in ${config}.cmake @ONLY)
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${package_folder} COMPONENT development)
