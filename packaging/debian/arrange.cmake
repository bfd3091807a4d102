# CPack runs this on the installed files before it packs them, to follow Debian's policy.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(documents "${share}/doc/tonewright")

function(compress path)
    execute_process(COMMAND gzip --best --no-name "${path}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(RENAME "${documents}/LICENSE" "${documents}/copyright")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${documents}/changelog"
    "tonewright (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
    "  * Version ${CPACK_PACKAGE_VERSION}. Its changes are in the log of the source repository.\n\n"
    " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
compress("${documents}/changelog")

if(EXISTS "${share}/man")
    compress("${share}/man/man1/tonewright.1")
    # Debian's zsh looks in site-functions only under /usr/local.
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
endif()

file(COPY "${CMAKE_CURRENT_LIST_DIR}/lintian" DESTINATION "${share}")

# The builder's umask must not reach the package.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}/usr" COMMAND_ERROR_IS_FATAL ANY)
