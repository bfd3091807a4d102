find_package(PkgConfig REQUIRED)

# Makes the target PkgConfig::<name>, or stops and names the package to install.
function(tw_require name module debian_package)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${module})
    if(NOT ${name}_FOUND)
        message(FATAL_ERROR "Tonewright needs the development files of ${module} (${debian_package} on Debian and "
                            "Ubuntu, where \"make demo\" and \"make test\" install all that is missing).")
    endif()
endfunction()

tw_require(JsonC json-c libjson-c-dev)
tw_require(Zlib zlib zlib1g-dev)
tw_require(KissFft kissfft-float libkissfft-dev)
if(TONEWRIGHT_COMMAND)
    tw_require(SndFile sndfile libsndfile1-dev)
    find_package(Threads REQUIRED)
endif()
if(TONEWRIGHT_TESTS)
    tw_require(Cmocka cmocka libcmocka-dev)
endif()
