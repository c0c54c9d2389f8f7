taxo_library(KIND torch LINK core_shortlist core_model core_encoder core_similar)
