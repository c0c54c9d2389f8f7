taxo_library(KIND torch LINK core_classifier core_kernels)
