find_package(hwy REQUIRED)
taxo_library(LINK core_classifier PRIVATE hwy::hwy)
