add_dependencies(test_render tonewright)

target_sources(test_pieces PRIVATE ${PROJECT_SOURCE_DIR}/cli/pieces.c)
target_include_directories(test_pieces PRIVATE ${PROJECT_SOURCE_DIR}/cli)
