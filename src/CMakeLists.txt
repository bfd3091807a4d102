add_library(tonewright_objects OBJECT
    base/arena.c
    base/buffer.c
    base/decimal.c
    base/error.c
    base/file.c
    base/version.c
    model/info.c
    model/model.c
    model/network.c
    model/presets.c
    model/slim.c
    model/tensors.c
    model/validate.c
    formats/binary.c
    formats/document.c
    formats/json.c
    formats/json_build.c
    formats/load.c
    formats/metadata.c
    formats/nam.c
    formats/nam_activation.c
    formats/nam_spell.c
    formats/nam_wavenet.c
    formats/nam_write.c
    formats/namb_compat.c
    formats/namb_header.c
    formats/namb_layout.c
    formats/namb_read.c
    formats/namb_repair.c
    formats/namb_write.c
    formats/safetensors.c
    formats/tone3000_read.c
    formats/tone3000_write.c
    formats/write.c
    engine/builder.c
    engine/compile.c
    engine/compile_lstm.c
    engine/compile_wavenet.c
    engine/convolver.c
    engine/engine.c
    engine/plan.c
    engine/stream.c
    engine/kernels/portable.c
    engine/kernels/select.c
    compare/diff.c
    compare/sound.c)

# Only this file may use AVX2, so the binary runs on any x86-64.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    target_sources(tonewright_objects PRIVATE engine/kernels/avx2.c)
    set_source_files_properties(engine/kernels/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
    target_compile_definitions(tonewright_objects PRIVATE TW_BUILD_AVX2)
endif()

# Unoptimised, the kernels are slower than real time, which would make a plugin's debug build useless.
if(NOT TONEWRIGHT_SANITIZE)
    set_property(SOURCE engine/kernels/avx2.c engine/kernels/portable.c APPEND PROPERTY COMPILE_OPTIONS -O3)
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
