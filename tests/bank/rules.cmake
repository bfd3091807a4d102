# These count clipping, which the report library does.
foreach(name test_bank_corpus test_bank_damage)
    target_link_libraries(${name} PRIVATE tonewright_report)
endforeach()

# This one changes a file between two of the library's reads.
target_link_options(test_bank_overwritten PRIVATE LINKER:--wrap=tw_read)
