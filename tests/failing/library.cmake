# The library test_failing; see failing.h.
set(wrappers ${CMAKE_CURRENT_LIST_DIR}/failing.c)
add_library(test_failing STATIC ${wrappers} ${CMAKE_CURRENT_LIST_DIR}/each.c)
target_link_libraries(test_failing PUBLIC test_support tonewright_static PkgConfig::SpeexDsp)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${wrappers})
file(STRINGS ${wrappers} wrapped REGEX "^WRAP")
list(TRANSFORM wrapped REPLACE "^[^,]*, ([a-z0-9_]+),.*" "LINKER:--wrap=\\1")
target_link_options(test_failing INTERFACE ${wrapped})
