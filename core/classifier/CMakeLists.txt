taxo_library(LINK core_evaluation core_jobs core_store)
