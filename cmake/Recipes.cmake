# Builds a dependency as the static library tonewright_<name>, by its recipe in dependencies/.
#
# A recipe lists the files and settings itself. The projects' own builds would run hundreds of checks, build parts that
# are not used, and leave their options and targets in a parent project.
include(${CMAKE_CURRENT_LIST_DIR}/Releases.cmake)

# In the recipe, `source` is the release's folder, and `generated` is one for headers, which its users see too.
function(tw_build_dependency name)
    if(NOT TARGET tonewright_${name})
        set(folder "${tonewright_BINARY_DIR}/dependencies/${name}")
        set(generated "${folder}/include")
        file(MAKE_DIRECTORY "${generated}" "${folder}/private")
        tw_get_release(${name} "${folder}")
        include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/dependencies/${name}.cmake")
    endif()
endfunction()

# Paths are under the release's folder, and SOURCES may be patterns.
#
#   SOURCES, EXCEPT        The files, and regular expressions for those to leave out
#   HEADERS, INCLUDES      The folders of headers for its users, and for itself
#   DEFINES, CONFIG_TEXT   What its config.h holds: NAME or NAME=VALUE, and then any other text
#   PUBLIC_DEFINES         What its users must define too
#   USES                   Other dependencies, as targets
#   LICENCE                The files to pass on with a binary. With LGPL, its source is passed on too
#   LIGHTLY_OPTIMISED      For a large library that little time is spent in: it then builds in half the time
function(tw_recipe)
    cmake_parse_arguments(PARSE_ARGV 0 the "LGPL;LIGHTLY_OPTIMISED" CONFIG_TEXT
        "SOURCES;EXCEPT;HEADERS;INCLUDES;DEFINES;PUBLIC_DEFINES;USES;LICENCE")
    foreach(paths SOURCES HEADERS INCLUDES LICENCE)
        list(TRANSFORM the_${paths} PREPEND "${source}/")
    endforeach()
    file(GLOB files ${the_SOURCES})
    foreach(pattern ${the_EXCEPT})
        list(FILTER files EXCLUDE REGEX "/(${pattern})\\.c$")
    endforeach()

    if(CMAKE_C_BYTE_ORDER STREQUAL BIG_ENDIAN)
        list(APPEND the_DEFINES WORDS_BIGENDIAN)
    endif()
    list(TRANSFORM the_DEFINES REPLACE "^([^=]+)$" "\\1=1")
    list(TRANSFORM the_DEFINES REPLACE "^([^=]+)=(.*)$" "#define \\1 \\2\n")
    list(JOIN the_DEFINES "" defines)
    file(CONFIGURE OUTPUT "${folder}/private/config.h" CONTENT "#pragma once\n${defines}${the_CONFIG_TEXT}" @ONLY)

    # Another project's code is not held to our warnings or sanitizers, and does not assume strict C.
    set(target tonewright_${name})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
    set_target_properties(${target} PROPERTIES
        COMPILE_OPTIONS "-w;-O$<IF:$<BOOL:${the_LIGHTLY_OPTIMISED}>,1,2>;-fno-fast-math"
        C_EXTENSIONS ON C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
        EXPORT_COMPILE_COMMANDS OFF ARCHIVE_OUTPUT_DIRECTORY "${folder}"
        INCLUDE_DIRECTORIES "${folder}/private;${generated};${the_HEADERS};${the_INCLUDES}")
    target_include_directories(${target} SYSTEM INTERFACE "${generated}" ${the_HEADERS})
    target_compile_definitions(${target} PRIVATE HAVE_CONFIG_H _GNU_SOURCE PUBLIC ${the_PUBLIC_DEFINES})
    target_link_libraries(${target} PRIVATE ${the_USES} m)
    if(the_LICENCE)
        tw_pass_on_licence(${name} ${the_LICENCE})
    endif()
    if(the_LGPL)
        set_property(GLOBAL APPEND PROPERTY TONEWRIGHT_LGPL_SOURCES "${original}")
    endif()
endfunction()

# For the names of whole numbers in Xiph's headers.
macro(tw_set_xiph_types)
    foreach(bits 16 32 64)
        set(SIZE${bits} int${bits}_t)
        set(USIZE${bits} uint${bits}_t)
    endforeach()
endmacro()
