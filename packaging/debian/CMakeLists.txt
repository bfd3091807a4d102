# The target `package`: one .deb of all that is installed.
set(CPACK_PACKAGE_CONTACT "The Tonewright authors <tonewright@example.invalid>" CACHE STRING
    "The package's maintainer. The default address reaches no one")

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "player, converter and inspector of neural guitar amp models")
set(CPACK_PACKAGE_DESCRIPTION_FILE ${CMAKE_CURRENT_SOURCE_DIR}/description)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-inter) # The plugins' window looks best in it.
# Only `live` needs JACK, and opens its library then.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pipewire-jack | jackd")
set(CPACK_DEBIAN_PACKAGE_PROVIDES lv2-plugin)
configure_file(shlibs.in shlibs @ONLY) # CPack's own list would take the plugins for libraries.
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${CMAKE_CURRENT_SOURCE_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/arrange.cmake)

include(CPack)
