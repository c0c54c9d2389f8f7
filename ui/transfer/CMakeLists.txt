taxo_library(KIND qt LINK  core_transfer ui_session)
