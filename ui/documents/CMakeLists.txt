taxo_library(KIND qt LINK core_formats ui_models)
