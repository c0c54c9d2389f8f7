find_library(XLSXWRITER_LIBRARY xlsxwriter)
if(NOT XLSXWRITER_LIBRARY)
    message(STATUS "libxlsxwriter was not found: building without writing workbooks")
    return()
endif()

taxo_program(taxoscope-xlsx LINK ${XLSXWRITER_LIBRARY})
add_dependencies(converters taxoscope-xlsx)
