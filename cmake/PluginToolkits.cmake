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
if(TONEWRIGHT_DPF_SOURCE) # These cover its copies of the headers of CLAP and VST3.
    tw_pass_on_licence(dpf ${TONEWRIGHT_DPF_SOURCE}/LICENSE ${TONEWRIGHT_DPF_SOURCE}/LICENSING.md)
endif()

if(WIN32)
    set(pugl_system win)
    add_library(PkgConfig::TONEWRIGHT_Graphics INTERFACE IMPORTED GLOBAL)
    target_link_libraries(PkgConfig::TONEWRIGHT_Graphics INTERFACE opengl32)
    # opengl32.dll stops at OpenGL 1.1. The driver of the current context has the rest.
    set(opengl_2 "#include <windows.h>\n#include <GL/gl.h>\n#include <GL/glext.h>\n")
    foreach(name ActiveTexture AttachShader BindAttribLocation BindBuffer BlendFuncSeparate BufferData CompileShader
            CreateProgram CreateShader DeleteBuffers DeleteProgram DeleteShader DisableVertexAttribArray
            EnableVertexAttribArray GenBuffers GetProgramInfoLog GetProgramiv GetShaderInfoLog GetShaderiv
            GetUniformLocation LinkProgram ShaderSource StencilOpSeparate Uniform1i Uniform2fv Uniform4fv UseProgram
            VertexAttribPointer)
        string(TOUPPER ${name} type)
        string(APPEND opengl_2 "#define gl${name} ((PFNGL${type}PROC)wglGetProcAddress(\"gl${name}\"))\n")
    endforeach()
else()
    set(pugl_system x11)
    set(opengl_2 "#define GL_GLEXT_PROTOTYPES\n#include <GL/gl.h>")
    pkg_check_modules(TONEWRIGHT_Graphics QUIET IMPORTED_TARGET GLOBAL x11 gl fontconfig)
    if(NOT TONEWRIGHT_Graphics_FOUND)
        return()
    endif()
endif()

# Each minor version of pugl renames some of its calls.
pkg_check_modules(TONEWRIGHT_Pugl QUIET IMPORTED_TARGET GLOBAL pugl-gl-0>=0.4 pugl-gl-0<0.5)
if(TONEWRIGHT_Pugl_FOUND)
    add_library(tonewright_pugl ALIAS PkgConfig::TONEWRIGHT_Pugl)
elseif(TONEWRIGHT_PUGL_SOURCE)
    set(pugl_files common.c internal.c ${pugl_system}.c ${pugl_system}_gl.c)
    list(TRANSFORM pugl_files PREPEND ${TONEWRIGHT_PUGL_SOURCE}/src/)
    tw_add_toolkit(tonewright_pugl ${TONEWRIGHT_PUGL_SOURCE}/include ${pugl_files})
    target_compile_definitions(tonewright_pugl PUBLIC PUGL_API= PUGL_DISABLE_DEPRECATED)
    if(WIN32) # Or a typed character would pass through the system's code page.
        target_compile_definitions(tonewright_pugl PRIVATE PeekMessageA=PeekMessageW DispatchMessageA=DispatchMessageW)
    endif()
    tw_pass_on_licence(pugl ${TONEWRIGHT_PUGL_SOURCE}/COPYING)
endif()

if(TONEWRIGHT_NANOVG_SOURCE)
    # NanoVG leaves it to a program to compile its OpenGL back end, which is in a header. DPF's copy names one
    # enum as only C++ may. Its own way to oversample text would also take the smoothing off the edges of shapes.
    file(CONFIGURE OUTPUT nanovg_gl2.c CONTENT [[
typedef unsigned NVGtexture;
#define NANOVG_GL2_IMPLEMENTATION
@opengl_2@
#include <nanovg.c>
#include <nanovg_gl.h>
void nanovg_oversample_text(NVGcontext *graphics, float factor) { graphics->devicePxRatio = factor; }
]])
    tw_add_toolkit(tonewright_nanovg ${TONEWRIGHT_NANOVG_SOURCE} ${CMAKE_CURRENT_BINARY_DIR}/nanovg_gl2.c)
    target_compile_definitions(tonewright_nanovg PUBLIC NANOVG_GL2 PRIVATE NVG_NO_STB) # It loads no images.
    tw_pass_on_licence(nanovg ${TONEWRIGHT_NANOVG_SOURCE}/LICENSE.txt)
endif()
