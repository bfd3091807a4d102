add_library(tonewright_objects OBJECT
    base/arena.c
    base/error.c
    base/file.c
    base/version.c
    model/model.c
    model/network.c
    model/slim.c
    model/tensors.c
    model/validate.c
    formats/json.c
    formats/load.c
    formats/nam.c
    formats/nam_activation.c
    formats/nam_wavenet.c
    formats/namb.c
    formats/namb_header.c
    formats/namb_layout.c
    engine/builder.c
    engine/compile.c
    engine/compile_lstm.c
    engine/compile_wavenet.c
    engine/convolver.c
    engine/engine.c
    engine/plan.c
    engine/stream.c
    engine/kernels/portable.c
    engine/kernels/select.c)

# Only this file may use AVX2, so the binary runs on any x86-64.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    target_sources(tonewright_objects PRIVATE engine/kernels/avx2.c)
    set_source_files_properties(engine/kernels/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
    target_compile_definitions(tonewright_objects PRIVATE TW_BUILD_AVX2)
endif()

set(dependencies PkgConfig::JsonC PkgConfig::Zlib PkgConfig::KissFft m)
set_target_properties(tonewright_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(tonewright_objects PRIVATE . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tonewright_objects PRIVATE ${dependencies})

add_library(tonewright_static STATIC $<TARGET_OBJECTS:tonewright_objects>)
add_library(tonewright_shared SHARED $<TARGET_OBJECTS:tonewright_objects>)
set_target_properties(tonewright_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library tonewright_static tonewright_shared)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME tonewright)
    target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${library} PRIVATE ${dependencies})
endforeach()
