# The other programs here run on the emulated board, and are built by this folder's CMakeLists.txt.
add_executable(make_models EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/make_models.c)
target_link_libraries(make_models PRIVATE test_support tonewright_static)
