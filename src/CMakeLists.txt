# Every library has its own hidden copy of these, so that none needs another.
tw_add_objects(tonewright_base base/arena.c base/error.c)

# The core, which is part of the full library too.
tw_add_objects(tonewright_core_objects
    base/pool.c
    base/version.c
    engine/builder.c
    engine/builder_pack.c
    engine/compile.c
    engine/compile_lstm.c
    engine/compile_wavenet.c
    engine/convolver.c
    engine/engine.c
    engine/kernels/select.c
    engine/memory_needed.c
    engine/plan.c
    engine/silence.c
    engine/stream.c
    firmware_memory.c
    formats/binary/header.c
    formats/binary/load.c
    formats/binary/weights.c
    formats/tone3000/config.c
    formats/tone3000/read.c
    model/info.c
    model/model.c
    model/network.c
    model/old_linear.c
    model/presets.c
    model/ranges.c
    model/slim.c
    model/tensors.c
    model/validate.c
    model/walk.c)

# The registry is the one list of the sets of kernels. A set's file is empty on an architecture that it does not suit.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS engine/kernels/registry.h)
file(READ engine/kernels/registry.h registry)
string(REGEX MATCHALL "ROW\\([a-z0-9_]+" kernel_sets "${registry}")
list(TRANSFORM kernel_sets REPLACE "ROW\\(" "")
set(TONEWRIGHT_KERNELS "" CACHE STRING "The sets of kernels to build, from ${kernel_sets}. Empty for all")
if(TONEWRIGHT_KERNELS)
    foreach(name ${TONEWRIGHT_KERNELS})
        if(NOT name IN_LIST kernel_sets)
            message(FATAL_ERROR "TONEWRIGHT_KERNELS: there are no kernels named ${name}; use some of ${kernel_sets}.")
        endif()
    endforeach()
    set(kernel_sets ${TONEWRIGHT_KERNELS})
    list(JOIN kernel_sets "|" chosen_sets)
    target_compile_definitions(tonewright_core_objects PRIVATE "TW_KERNELS=${chosen_sets}")
endif()
foreach(name ${kernel_sets})
    target_sources(tonewright_core_objects PRIVATE engine/kernels/${name}.c)
    # Unoptimised, the kernels are slower than real time, which would make a plugin's debug build useless.
    # They say themselves what to unroll, so -O3 would only make them larger.
    # Under a sanitizer, -O2 and full debugging information take seven times as long to compile, and run about as fast.
    if(TONEWRIGHT_SANITIZE)
        set_property(SOURCE engine/kernels/${name}.c APPEND PROPERTY COMPILE_OPTIONS -O1 -g1)
    else()
        set_property(SOURCE engine/kernels/${name}.c APPEND PROPERTY COMPILE_OPTIONS -O2)
    endif()
endforeach()

tw_add_objects(tonewright_standalone standalone.c)
tw_add_core_library(tonewright_base tonewright_core_objects tonewright_standalone)
if(TONEWRIGHT_CORE_ONLY)
    return()
endif()

# What the full library and the voicebank library share.
tw_add_objects(tonewright_common
    base/buffer.c
    base/sniff.c
    formats/safetensors/write.c
    json/build.c
    json/decimal.c
    json/float_lists.c
    json/parse.c
    json/read.c
    os/heap.c)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    target_sources(tonewright_common PRIVATE os/no_files.c)
else()
    target_sources(tonewright_common PRIVATE os/file.c os/${tonewright_system}/reading.c)
endif()
if(WIN32)
    target_sources(tonewright_common PRIVATE os/windows/c_library.c os/windows/system.c)
endif()
target_link_libraries(tonewright_common PRIVATE PkgConfig::TONEWRIGHT_JsonC)

tw_add_objects(tonewright_objects
    engine/fft_kiss.c
    formats/binary/weights_write.c
    formats/crc32.c
    formats/diff.c
    formats/document.c
    formats/export.c
    formats/impulse_model.c
    formats/load.c
    formats/metadata.c
    formats/nam/read.c
    formats/nam/read_activation.c
    formats/nam/read_wavenet.c
    formats/nam/serialize.c
    formats/nam/tidy.c
    formats/nam/write.c
    formats/namb/compat.c
    formats/namb/header.c
    formats/namb/layout.c
    formats/namb/read.c
    formats/namb/repair.c
    formats/namb/write.c
    formats/tone3000/write.c
    formats/tone3000/write_pedal.c
    formats/write.c
    formats/write_binary.c
    formats/write_at_quality.c
    formats/write_edits.c
    formats/write_warnings.c
    rig/amp.c
    rig/audio.c
    rig/cabinet.c
    rig/chain.c
    rig/channels.c
    rig/crossfade.c
    rig/cuts.c
    rig/dc_blocker.c
    rig/delay.c
    rig/engines.c
    rig/exchange.c
    rig/gate.c
    rig/gear.c
    rig/impulse.c
    rig/levels.c
    rig/loader.c
    rig/loudness.c
    rig/matching.c
    rig/parameters.c
    rig/path.c
    rig/ramp.c
    rig/reference_guitar.c
    rig/resampler.c
    rig/rig.c
    rig/tone.c
    rig_file/apply.c
    rig_file/base64.c
    rig_file/built_in_amp.c
    rig_file/paths.c
    rig_file/read.c
    rig_file/rig_file.c
    rig_file/slots.c
    rig_file/write.c)
tw_add_libraries(tonewright tonewright PkgConfig::Zlib PkgConfig::KissFft PkgConfig::SpeexDsp)
target_sources(tonewright_static PRIVATE $<TARGET_OBJECTS:tonewright_core_objects>)
target_sources(tonewright_shared PRIVATE $<TARGET_OBJECTS:tonewright_core_objects>)

if(TONEWRIGHT_BANK)
    add_subdirectory(bank)
endif()
