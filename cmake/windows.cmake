# A toolchain file for MinGW-w64 on Linux. Tests run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/no-packages) # This system's libraries are of no use.
set(ENV{PKG_CONFIG_PATH} "")

# The zip's folders.
set(CMAKE_INSTALL_DOCDIR doc CACHE PATH "")
set(TONEWRIGHT_CLAP_DIR plugins CACHE STRING "")
set(TONEWRIGHT_VST3_DIR plugins CACHE STRING "")

# Parts of MinGW-w64's C library are linked in. This is where Debian has their licences.
set(TONEWRIGHT_RUNTIME_LICENCE /usr/share/doc/mingw-w64-common/copyright)
