taxo_library(KIND qt LINK ui_session)
