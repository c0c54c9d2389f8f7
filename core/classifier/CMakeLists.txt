find_package(ZLIB REQUIRED)

taxo_library(LINK core_evaluation core_jobs core_store PRIVATE ZLIB::ZLIB)
