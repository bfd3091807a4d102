target_compile_definitions(test_setup PRIVATE SCRIPTS="${PROJECT_SOURCE_DIR}/scripts")
