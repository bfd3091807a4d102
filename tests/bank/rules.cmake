# These count clipping, which the report library does.
foreach(name test_bank_corpus test_bank_open test_bank_tensors)
    target_link_libraries(${name} PRIVATE tonewright_report)
endforeach()
