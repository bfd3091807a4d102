target_compile_definitions(test_reference PRIVATE REFERENCE="${CMAKE_CURRENT_LIST_DIR}")
