find_package(CURL 7.85 REQUIRED)

taxo_library(LINK core_base PRIVATE CURL::libcurl)
