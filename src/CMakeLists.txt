# Each library has its own hidden copy of these, so neither needs the other.
tw_add_objects(tonewright_common
    base/arena.c
    base/buffer.c
    json/decimal.c
    base/error.c
    os/file.c
    base/sniff.c
    json/read.c
    json/build.c
    json/parse.c
    json/float_lists.c
    formats/safetensors/write.c)

tw_add_objects(tonewright_objects
    base/version.c
    model/info.c
    model/model.c
    model/network.c
    model/old_linear.c
    model/presets.c
    model/slim.c
    model/tensors.c
    model/validate.c
    formats/binary/header.c
    formats/binary/weights.c
    formats/diff.c
    formats/document.c
    formats/export.c
    formats/impulse_model.c
    formats/load.c
    formats/metadata.c
    formats/nam/read.c
    formats/nam/read_activation.c
    formats/nam/serialize.c
    formats/nam/tidy.c
    formats/nam/read_wavenet.c
    formats/nam/write.c
    formats/namb/compat.c
    formats/namb/header.c
    formats/namb/layout.c
    formats/namb/read.c
    formats/namb/repair.c
    formats/namb/write.c
    formats/tone3000/pedal.c
    formats/tone3000/config.c
    formats/tone3000/read.c
    formats/tone3000/write.c
    formats/write.c
    formats/write_one_size.c
    formats/write_warnings.c
    engine/builder.c
    engine/builder_pack.c
    engine/compile.c
    engine/compile_lstm.c
    engine/compile_wavenet.c
    engine/convolver.c
    engine/engine.c
    engine/plan.c
    engine/silence.c
    engine/stream.c
    engine/kernels/select.c
    rig/amp.c
    rig/audio.c
    rig/cabinet.c
    rig/chain.c
    rig/controls.c
    rig/crossfade.c
    rig/dc_blocker.c
    rig/delay.c
    rig/engines.c
    rig/gate.c
    rig/impulse.c
    rig/levels.c
    rig/ramp.c
    rig/resampler.c
    rig/rig.c
    rig/slot.c
    rig/tone.c)

set(kernel_sets portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND kernel_sets avx2 sse2)
    target_compile_definitions(tonewright_objects PRIVATE TW_BUILD_X86)
    # Only this file may use AVX2, so the binary runs on any x86-64.
    set_source_files_properties(engine/kernels/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND kernel_sets neon)
    target_compile_definitions(tonewright_objects PRIVATE TW_BUILD_NEON)
endif()
foreach(name ${kernel_sets})
    target_sources(tonewright_objects PRIVATE engine/kernels/${name}.c)
    # Unoptimised, the kernels are slower than real time, which would make a plugin's debug build useless.
    if(NOT TONEWRIGHT_SANITIZE)
        set_property(SOURCE engine/kernels/${name}.c APPEND PROPERTY COMPILE_OPTIONS -O3)
    endif()
endforeach()

tw_add_libraries(tonewright tonewright PkgConfig::Zlib PkgConfig::KissFft PkgConfig::SpeexDsp)

if(TONEWRIGHT_BANK)
    add_subdirectory(bank)
endif()
