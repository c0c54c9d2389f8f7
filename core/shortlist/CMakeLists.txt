taxo_library(LINK core_sparse core_evaluation)
