taxo_library(LINK core_classifier PRIVATE
    core_checkpoint
    core_formats
    core_paper
    core_ranker
    core_review
    core_shortlist
)
