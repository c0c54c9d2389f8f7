# ./dev fuzz-formats links it with libFuzzer. Other builds only compile it, which keeps it in step.
if(TAXOSCOPE_FUZZ)
    taxo_program(fuzz-formats LINK core_formats -fsanitize=fuzzer)
else()
    taxo_library(LINK core_formats)
endif()
