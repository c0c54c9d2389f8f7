taxo_library(LINK core_classifier PRIVATE
    core_checkpoint
    core_paper
)
