# A toolchain file for Zig's C compiler, which brings the C library's headers for macOS, but none of Apple's frameworks.
# TONEWRIGHT_ZIG is the program, and CMAKE_SYSTEM_PROCESSOR is aarch64 or x86_64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20) # macOS 11, the first for both processors.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TONEWRIGHT_ZIG CMAKE_SYSTEM_PROCESSOR)
set(CMAKE_C_COMPILER ${TONEWRIGHT_ZIG} cc -target ${CMAKE_SYSTEM_PROCESSOR}-macos.11.0)
set(CMAKE_AR ${TONEWRIGHT_ZIG} CACHE FILEPATH "")
set(CMAKE_C_ARCHIVE_CREATE "<CMAKE_AR> ar --format=darwin qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_APPEND "<CMAKE_AR> ar --format=darwin qs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "") # CMake insists on one, but only installing would run it.
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/no-packages) # This system's libraries are of no use.
set(ENV{PKG_CONFIG_PATH} "")
