foreach(name test_released_commands test_released_models test_released_plugin test_released_voice)
    target_compile_definitions(${name} PRIVATE RELEASED="${CMAKE_CURRENT_LIST_DIR}")
endforeach()

# The plugin's rules come before these, and make the host only where there is a plugin to test.
if(TARGET test_host)
    target_link_libraries(test_released_plugin PRIVATE test_host)
    add_dependencies(test_released_plugin tonewright_lv2)
else()
    set_target_properties(test_released_plugin PROPERTIES SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/absent.c)
endif()
