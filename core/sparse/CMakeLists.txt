find_package(hwy REQUIRED)
taxo_library(LINK core_classifier PRIVATE hwy::hwy)
# Highway includes this file again for each instruction set.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
