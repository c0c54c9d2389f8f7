find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
find_package(reproc++ REQUIRED)
find_package(simdjson REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
# Part of the C library, except in a prefix that brings its own iconv.h.
find_library(ICONV_LIBRARY iconv)

taxo_library(LINK core_base core_corpus core_taxonomy
    PRIVATE ${CSV_LIBRARY} ${MINIZIP_LIBRARY} ${UTF8PROC_LIBRARY} reproc++ EXPAT::EXPAT ZLIB::ZLIB simdjson::simdjson)
if(ICONV_LIBRARY)
    target_link_libraries(core_formats PRIVATE ${ICONV_LIBRARY})
endif()
