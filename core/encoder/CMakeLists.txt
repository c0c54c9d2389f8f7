taxo_library(KIND torch LINK core_classifier PRIVATE core_hub core_model core_subwords)
