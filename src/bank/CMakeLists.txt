tw_add_objects(tonewright_bank_objects
    bytes.c
    container.c
    dictionaries.c
    diff.c
    digests.c
    edit.c
    expectations.c
    export.c
    file.c
    index.c
    names.c
    open.c
    package.c
    parser.c
    payloads.c
    record.c
    sections.c
    settings.c
    spans.c
    values.c
    voice.c
    voice_find.c
    voice_read.c
    voice_write.c)
if(TARGET tonewright_libzip) # Our own build of it does not bring zlib along.
    set(for_libzip PkgConfig::Zlib)
endif()
tw_add_libraries(tonewright_bank tonewright-bank PkgConfig::Zip PkgConfig::Md ${for_libzip})
