# A toolchain file for WebAssembly, with Clang 19 or later and wasi-libc. Earlier versions encode relaxed SIMD wrongly.
set(CMAKE_SYSTEM_NAME Linux) # The nearest to WASI that every supported CMake knows.
set(CMAKE_SYSTEM_PROCESSOR wasm32)
find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint") # Every browser that has SIMD has the others.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/no-packages) # This system's libraries are of no use.
set(ENV{PKG_CONFIG_PATH} "")

set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "") # The kernels are built for speed all the same.
set(TONEWRIGHT_BUILD_DEPENDENCIES ON CACHE BOOL "")
foreach(part BANK COMMAND PLUGIN INSTALL)
    set(TONEWRIGHT_${part} OFF CACHE BOOL "")
endforeach()
