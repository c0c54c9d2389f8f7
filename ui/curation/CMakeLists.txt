taxo_library(KIND qt LINK core_editing core_formats ui_session)
