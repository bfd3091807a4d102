# Finds what the CLAP, the VST3 and their window are built on. Each target exists only if its files were found:
#
#   tonewright_clap_headers   <clap/...>       TONEWRIGHT_CLAP_HEADERS is the folder that holds clap/
#   tonewright_travesty       <travesty/...>   TONEWRIGHT_TRAVESTY_HEADERS holds travesty/, the C headers for VST3
#   tonewright_pugl           <pugl/...>       TONEWRIGHT_PUGL_SOURCE holds the include/ and src/ of pugl 0.4
#   tonewright_nanovg         <nanovg.h>       TONEWRIGHT_NANOVG_SOURCE holds nanovg.c
#
# Each is looked for as its own package first. DPF's source (dpf-source on Debian and Ubuntu) has a copy of all four.
include_guard(GLOBAL)

find_path(TONEWRIGHT_DPF_SOURCE distrho/src/travesty/base.h PATHS /usr/local/share /usr/share PATH_SUFFIXES dpf)
find_path(TONEWRIGHT_CLAP_HEADERS clap/entry.h PATHS ${TONEWRIGHT_DPF_SOURCE}/distrho/src)
find_path(TONEWRIGHT_TRAVESTY_HEADERS travesty/base.h PATHS ${TONEWRIGHT_DPF_SOURCE}/distrho/src)
find_path(TONEWRIGHT_PUGL_SOURCE src/x11_gl.c PATHS ${TONEWRIGHT_DPF_SOURCE}/dgl/src/pugl-upstream PATH_SUFFIXES pugl)
find_path(TONEWRIGHT_NANOVG_SOURCE nanovg.c PATHS ${TONEWRIGHT_DPF_SOURCE}/dgl/src PATH_SUFFIXES nanovg)

function(tw_add_headers name folder)
    if(folder)
        add_library(${name} INTERFACE)
        target_include_directories(${name} SYSTEM INTERFACE ${folder})
    endif()
endfunction()

# Another project's code is not held to our warnings, and does not assume strict C. More optimisation would take several
# times as long to compile, and a frame's time goes to OpenGL.
function(tw_add_toolkit name headers)
    add_library(${name} STATIC ${ARGN})
    set_target_properties(${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_EXTENSIONS ON C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF
        EXCLUDE_FROM_ALL ON ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${name} SYSTEM PUBLIC ${headers})
    target_compile_options(${name} PRIVATE -w -O1 -fno-sanitize=undefined)
    target_link_libraries(${name} PUBLIC PkgConfig::TONEWRIGHT_Graphics m)
endfunction()

tw_add_headers(tonewright_clap_headers ${TONEWRIGHT_CLAP_HEADERS})
tw_add_headers(tonewright_travesty ${TONEWRIGHT_TRAVESTY_HEADERS})

pkg_check_modules(TONEWRIGHT_Graphics QUIET IMPORTED_TARGET GLOBAL x11 gl fontconfig)
if(NOT TONEWRIGHT_Graphics_FOUND)
    return()
endif()

# Each minor version of pugl renames some of its calls.
pkg_check_modules(TONEWRIGHT_Pugl QUIET IMPORTED_TARGET GLOBAL pugl-gl-0>=0.4 pugl-gl-0<0.5)
if(TONEWRIGHT_Pugl_FOUND)
    add_library(tonewright_pugl ALIAS PkgConfig::TONEWRIGHT_Pugl)
elseif(TONEWRIGHT_PUGL_SOURCE)
    set(pugl_files common.c internal.c x11.c x11_gl.c)
    list(TRANSFORM pugl_files PREPEND ${TONEWRIGHT_PUGL_SOURCE}/src/)
    tw_add_toolkit(tonewright_pugl ${TONEWRIGHT_PUGL_SOURCE}/include ${pugl_files})
    target_compile_definitions(tonewright_pugl PUBLIC PUGL_API= PUGL_DISABLE_DEPRECATED)
endif()

if(TONEWRIGHT_NANOVG_SOURCE)
    # NanoVG leaves it to a program to compile its OpenGL back end, which is in a header. DPF's copy names one
    # enum as only C++ may. Its own way to oversample text would also take the smoothing off the edges of shapes.
    file(CONFIGURE OUTPUT nanovg_gl2.c CONTENT [[
typedef unsigned NVGtexture;
#define GL_GLEXT_PROTOTYPES
#define NANOVG_GL2_IMPLEMENTATION
#include <GL/gl.h>
#include <nanovg.c>
#include <nanovg_gl.h>
void nanovg_oversample_text(NVGcontext *graphics, float factor) { graphics->devicePxRatio = factor; }
]])
    tw_add_toolkit(tonewright_nanovg ${TONEWRIGHT_NANOVG_SOURCE} ${CMAKE_CURRENT_BINARY_DIR}/nanovg_gl2.c)
    target_compile_definitions(tonewright_nanovg PUBLIC NANOVG_GL2 PRIVATE NVG_NO_STB) # It loads no images.
endif()
