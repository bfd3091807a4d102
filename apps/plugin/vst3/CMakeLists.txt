if(NOT TARGET tonewright_travesty)
    message(STATUS "The VST3 is left out: it needs the headers of travesty (dpf-source on Debian and Ubuntu)")
    return()
endif()

# In C, each of travesty's interfaces takes in its base's functions as a member without a name.
target_compile_options(tonewright_travesty INTERFACE -fms-extensions -Wno-microsoft-anon-tag)

# Hosts look in the folder that has the name of `uname -m`.
if(WIN32)
    set(binary_folder Tonewright.vst3/Contents/x86_64-win)
    set(binary Tonewright.vst3)
else()
    set(binary_folder Tonewright.vst3/Contents/${CMAKE_SYSTEM_PROCESSOR}-linux)
    set(binary Tonewright.so)
endif()
tw_add_plugin(tonewright_vst3 FILE ${binary_folder}/${binary} HEADERS tonewright_travesty
    SOURCES component.c controller.c entry.c midi.c notifier.c object.c processor.c run_loop.c
    WINDOW_SOURCE view.c)

set(TONEWRIGHT_VST3_DIR lib/vst3 CACHE STRING "Where to install the VST3's bundle: absolute, or under the prefix")
install(TARGETS tonewright_vst3 LIBRARY DESTINATION ${TONEWRIGHT_VST3_DIR}/${binary_folder} COMPONENT plugin)
install(TARGETS tonewright_vst3 LIBRARY DESTINATION .vst3/${binary_folder} COMPONENT home EXCLUDE_FROM_ALL)
