foreach(name test_includes test_setup)
    target_compile_definitions(${name} PRIVATE SCRIPTS="${PROJECT_SOURCE_DIR}/scripts")
endforeach()
