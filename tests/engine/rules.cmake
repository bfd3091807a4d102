target_sources(test_kernels PRIVATE ${CMAKE_CURRENT_LIST_DIR}/wide_kernels.c)
# Only static functions pass its vectors, so how they would pass between files does not matter.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/wide_kernels.c PROPERTIES COMPILE_OPTIONS "-O1;-Wno-psabi")

# It reads the registry, which depends on the sets that were chosen.
target_compile_definitions(test_kernel_registry PRIVATE $<TARGET_PROPERTY:tonewright_core_objects,COMPILE_DEFINITIONS>)
