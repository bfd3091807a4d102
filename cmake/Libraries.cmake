# How the public libraries are made. Each file is compiled once, for every library and form that has it.

function(tw_add_objects name)
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden)
    if(NOT TONEWRIGHT_CORE_ONLY) # Firmware has no use for it.
        set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
endfunction()

# Makes tonewright::core from the objects of the given targets.
function(tw_add_core_library)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
    add_library(tonewright_core STATIC ${ARGN})
    set_target_properties(tonewright_core PROPERTIES OUTPUT_NAME tonewright-core EXPORT_NAME core)
    target_include_directories(tonewright_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(tonewright_core PRIVATE m)
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT TONEWRIGHT_INSTALL)
        set_target_properties(tonewright_core PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    add_library(tonewright::core ALIAS tonewright_core)
endfunction()

# The static libraries are made of the same objects, so the exports are not marked in the code. They are listed from the
# public headers instead.
function(tw_export_from_dll target file_name)
    file(GLOB headers ${PROJECT_SOURCE_DIR}/include/tonewright/*.h)
    if(file_name STREQUAL tonewright-bank)
        list(FILTER headers INCLUDE REGEX "/bank\\.h$")
    else()
        list(FILTER headers EXCLUDE REGEX "/bank\\.h$")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(exports "LIBRARY ${file_name}.dll\nEXPORTS\n")
    foreach(header ${headers})
        file(READ ${header} text)
        string(REGEX MATCHALL "\nTW_API [^(]*" declarations "${text}")
        foreach(declaration ${declarations})
            string(REGEX MATCH "[a-z0-9_]+$" function_name "${declaration}")
            string(APPEND exports "    ${function_name}\n")
        endforeach()
    endforeach()
    file(CONFIGURE OUTPUT ${file_name}.def CONTENT "${exports}")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${file_name}.def)
    # MSVC and MinGW both find an import library by this name.
    set_target_properties(${target} PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
    if(PROJECT_IS_TOP_LEVEL)
        set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    endif()
endfunction()

# Makes <name>_static and <name>_shared from <name>_objects and the common ones, with the public names that the
# installed package gives them. The rest are its dependencies besides json-c, as tw_require() made them.
function(tw_add_libraries name file_name)
    set(dependencies PkgConfig::JsonC ${ARGN})
    list(TRANSFORM dependencies REPLACE "::" "::TONEWRIGHT_")
    target_link_libraries(${name}_objects PRIVATE ${dependencies})

    # What we built ourselves goes inside, so that a user of the static library need not have it.
    set(from_system "")
    set(built_objects "")
    foreach(dependency ${dependencies})
        get_target_property(built ${dependency} TONEWRIGHT_BUILT)
        if(built)
            list(APPEND built_objects $<TARGET_OBJECTS:${built}>)
        else()
            list(APPEND from_system ${dependency})
        endif()
    endforeach()

    foreach(kind static shared)
        string(TOUPPER ${kind} type)
        add_library(${name}_${kind} ${type}
            $<TARGET_OBJECTS:${name}_objects> $<TARGET_OBJECTS:tonewright_common> $<TARGET_OBJECTS:tonewright_base>)
        set_target_properties(${name}_${kind} PROPERTIES OUTPUT_NAME ${file_name})
        target_include_directories(${name}_${kind} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
        target_link_libraries(${name}_${kind} PRIVATE "$<BUILD_INTERFACE:${dependencies}>" m)
        if(NOT PROJECT_IS_TOP_LEVEL AND NOT TONEWRIGHT_INSTALL)
            set_target_properties(${name}_${kind} PROPERTIES EXCLUDE_FROM_ALL ON)
        endif()
    endforeach()

    # Every release runs the programs of every earlier one, so the soname does not follow the version.
    string(REGEX REPLACE "^tonewright_" "" public_name ${name})
    set_target_properties(${name}_shared PROPERTIES EXPORT_NAME ${public_name} VERSION ${PROJECT_VERSION} SOVERSION 0)
    set_target_properties(${name}_static PROPERTIES
        EXPORT_NAME ${public_name}_static TONEWRIGHT_DEPENDENCIES "${from_system}")
    target_sources(${name}_static PRIVATE ${built_objects})

    if(WIN32)
        tw_export_from_dll(${name}_shared ${file_name})
    endif()

    # A plugin keeps its copy to itself, so that a host can load others with other versions.
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        set(hide_symbols -Wl,--exclude-libs,lib${file_name}.a)
        target_link_libraries(${name}_static INTERFACE ${hide_symbols})
        set_target_properties(${name}_static PROPERTIES TONEWRIGHT_LINK_FLAG ${hide_symbols})
    endif()

    add_library(tonewright::${public_name}_static ALIAS ${name}_static)
    if(BUILD_SHARED_LIBS)
        add_library(tonewright::${public_name} ALIAS ${name}_shared)
    else()
        add_library(tonewright::${public_name} ALIAS ${name}_static)
    endif()
endfunction()
