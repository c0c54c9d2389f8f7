taxo_library(KIND torch LINK core_model)
