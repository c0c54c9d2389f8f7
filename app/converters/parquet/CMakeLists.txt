# Arrow's own CMake package looks for every cloud SDK that it was built with.
find_path(PARQUET_INCLUDE parquet/arrow/reader.h)
find_library(PARQUET_LIBRARY parquet)
find_library(ARROW_LIBRARY arrow)
if(NOT PARQUET_INCLUDE OR NOT PARQUET_LIBRARY OR NOT ARROW_LIBRARY)
    message(STATUS "Apache Arrow was not found: building without Parquet")
    return()
endif()

taxo_program(taxoscope-parquet LINK ${PARQUET_LIBRARY} ${ARROW_LIBRARY})
target_include_directories(taxoscope-parquet SYSTEM PRIVATE ${PARQUET_INCLUDE})
add_dependencies(converters taxoscope-parquet)
