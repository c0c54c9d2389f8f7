taxo_library(LINK core_corpus core_prediction PRIVATE SQLite::SQLite3)
