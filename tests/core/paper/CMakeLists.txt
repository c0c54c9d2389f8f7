taxo_test(KIND torch LINK core_checkpoint hwy::hwy)
