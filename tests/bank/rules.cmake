# These count clipping, which the report library does.
foreach(name test_bank_corpus test_bank_damage)
    target_link_libraries(${name} PRIVATE tonewright_report)
endforeach()
