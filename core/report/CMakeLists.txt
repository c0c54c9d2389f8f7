taxo_library(LINK core_evaluation)
