tw_add_objects(tonewright_bank_objects
    container.c
    diff.c
    edit.c
    expectations.c
    export.c
    findings.c
    open.c
    package.c
    payloads.c
    sections.c
    settings.c
    spans.c
    tensors.c
    voice.c
    voice_json.c)
tw_add_libraries(tonewright_bank tonewright-bank PkgConfig::Zip PkgConfig::Md)
