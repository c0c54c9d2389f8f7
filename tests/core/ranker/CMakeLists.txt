taxo_test(LINK core_ranker)
