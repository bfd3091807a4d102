# These are a parent project's to choose.
if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wstrict-prototypes -Wmissing-prototypes
        -Wcast-qual -Wvla -Wformat=2 -Wundef)
    # Newer versions of Clang hold C to C++'s rule here, but in C an enum's constant is an int.
    add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD OFF) # Files reuse the names of static functions, and each set of kernels reuses all of them.

# The folder of src/os for this system.
if(WIN32)
    set(tonewright_system windows)
else()
    set(tonewright_system posix)
endif()

add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
if(APPLE)
    add_compile_definitions(_DARWIN_C_SOURCE) # Or the definition above would hide all that is not POSIX.
elseif(WIN32)
    # MinGW's own printf and strtod follow C11, which those in Windows' msvcrt.dll do not.
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _USE_MATH_DEFINES)
    add_compile_options("SHELL:-include \"${PROJECT_SOURCE_DIR}/src/os/windows/c_library.h\"")
    add_link_options(-static) # MinGW's support libraries are no part of Windows.
    # GCC keeps AVX vectors on the stack as if it were aligned for them, but on Windows it does not align it.
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        add_compile_options(-Wa,-muse-unaligned-vector-move)
    endif()
endif()

# Left to itself, a compiler may fuse a multiply and an add in one tile size and not in another. The sound would then
# depend on the block size. A parent project's -ffast-math would also remove the checks for NaN.
add_compile_options(-fno-fast-math -ffp-contract=off)

# The x87 unit, which compilers for 32-bit x86 use by default, cannot flush denormals and is slow with them.
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|x86_64|AMD64)$")
    add_compile_options(-msse2 -mfpmath=sse)
endif()

# For aarch64, GCC 12 crashes when it makes vector code of some loops that find a largest or smallest value.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    add_compile_options(-fno-builtin-fmax -fno-builtin-fmaxf -fno-builtin-fmin -fno-builtin-fminf)
endif()

if(TONEWRIGHT_WERROR)
    add_compile_options(-Werror)
endif()

if(TONEWRIGHT_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer -g)
    add_compile_definitions(TW_SANITIZED)
    add_link_options(${sanitizers})
endif()

if(TONEWRIGHT_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link -O1)
endif()
