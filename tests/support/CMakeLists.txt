taxo_library(KIND test LINK core_store)
target_compile_definitions(test_support PRIVATE
    TAXOSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TAXOSCOPE_PROGRAM_DIR="${PROJECT_BINARY_DIR}/bin")
