# ./dev fuzz links each file with libFuzzer. Other builds only compile them, which keeps them in step.
function(taxo_fuzzer name)
    if(TAXOSCOPE_SANITIZE)
        add_executable(fuzz-${name} ${name}.cpp)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
        # That flag puts -lstdc++ first, which has to be the prefix's.
        target_link_directories(fuzz-${name} PRIVATE ${CMAKE_PREFIX_PATH}/lib)
    else()
        add_library(fuzz-${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
    target_precompile_headers(fuzz-${name} REUSE_FROM pch_plain)
endfunction()

taxo_fuzzer(taxonomy core_formats)
taxo_fuzzer(labels core_formats)
taxo_fuzzer(model core_engine)
taxo_fuzzer(checkpoint core_engine)
