# The npm package and the page, which cmake/wasm.cmake builds into package/ and site/.
find_program(NPM npm REQUIRED)
find_program(TSC tsc PATHS ${PROJECT_SOURCE_DIR}/node_modules/.bin NO_DEFAULT_PATH REQUIRED)
set(package ${PROJECT_BINARY_DIR}/package)
set(site ${PROJECT_BINARY_DIR}/site)

add_library(tonewright_web OBJECT
    ../common/demo/amp.c ../common/demo/cabinet.c ../common/demo/riff.c
    module/built_in.c module/deck.c module/host.c module/models.c module/rigs.c)
target_link_libraries(tonewright_web PUBLIC tonewright_static)

# A browser refuses a whole module for one instruction that it lacks, so each set of kernels makes its own. The
# module's own select.c takes the place of the library's, and the linker leaves out the sets that it does not name.
set(kernel_sets relaxed_simd simd128)
foreach(name ${kernel_sets})
    add_executable(${name} ${PROJECT_SOURCE_DIR}/src/engine/kernels/select.c)
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_compile_definitions(${name} PRIVATE TW_KERNELS=${name})
    target_link_libraries(${name} PRIVATE tonewright_web tonewright_static)
    # With the stack first, an overflow traps. Addresses stay below 2 GiB, which JavaScript would read as negative.
    # With -O0, Clang does not run whatever wasm-opt is installed, which may be too old for these instructions.
    target_link_options(${name} PRIVATE -mexec-model=reactor -O0
        LINKER:--stack-first,-z,stack-size=262144,--max-memory=2147483648,--strip-all,--compress-relocations)
endforeach()

# The module holds these projects' code, so the package passes their licences on.
get_property(dependencies GLOBAL PROPERTY TONEWRIGHT_LICENCES)
set(notices "")
foreach(name ${dependencies})
    get_property(files GLOBAL PROPERTY TONEWRIGHT_LICENCE_${name})
    foreach(file ${files})
        file(READ ${file} text)
        string(APPEND notices "==== ${name}\n\n${text}\n")
    endforeach()
endforeach()
find_file(WASI_LIBC_LICENCE copyright PATHS /usr/share/doc/wasi-libc NO_DEFAULT_PATH REQUIRED)
file(READ ${WASI_LIBC_LICENCE} text)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/NOTICES "${notices}==== wasi-libc\n\n${text}")
configure_file(package.json.in package.json)

file(GLOB scripts CONFIGURE_DEPENDS package/*.js)
set(runtime ${scripts} $<TARGET_FILE:relaxed_simd> $<TARGET_FILE:simd128>
    ${PROJECT_SOURCE_DIR}/LICENSE ${CMAKE_CURRENT_BINARY_DIR}/NOTICES)
set(tarball ${PROJECT_BINARY_DIR}/tonewright-${PROJECT_VERSION}.tgz)
add_custom_command(OUTPUT ${tarball}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}
    COMMAND ${TSC} --project ${CMAKE_CURRENT_SOURCE_DIR}/package/tsconfig.types.json --outDir ${package}
    COMMAND ${CMAKE_COMMAND} -E copy ${runtime} package.json ${package}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/docs/web.md ${package}/README.md
    COMMAND ${NPM} pack --silent --no-update-notifier --pack-destination ${PROJECT_BINARY_DIR} ${package}
    DEPENDS ${kernel_sets} ${scripts} ${CMAKE_CURRENT_BINARY_DIR}/package.json ${PROJECT_SOURCE_DIR}/docs/web.md
    VERBATIM)

file(GLOB page CONFIGURE_DEPENDS page/*.js page/*.html page/*.css page/*.svg)
add_custom_command(OUTPUT ${site}/index.html
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${site}/tonewright
    COMMAND ${CMAKE_COMMAND} -E copy ${runtime} ${site}/tonewright
    COMMAND ${CMAKE_COMMAND} -E copy ${page} ${site}
    DEPENDS ${kernel_sets} ${scripts} ${page}
    VERBATIM)

add_custom_target(web DEPENDS ${tarball} ${site}/index.html)
