if(TONEWRIGHT_LIVE AND TARGET PkgConfig::Jack)
    target_compile_definitions(test_live_without_jack PRIVATE BUILT_WITH_JACK)
endif()

# The test needs the synchronous mode of JACK 2, whose versions start at 1.9.
if(NOT TONEWRIGHT_LIVE OR NOT TARGET PkgConfig::Jack OR Jack_VERSION VERSION_LESS 1.9)
    set_target_properties(test_live PROPERTIES SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/absent.c)
    return()
endif()

target_sources(test_live PRIVATE ${CMAKE_CURRENT_LIST_DIR}/studio.c)
target_link_libraries(test_live PRIVATE PkgConfig::Jack rt)
