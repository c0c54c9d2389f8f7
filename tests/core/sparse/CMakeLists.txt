taxo_test(LINK core_shortlist)
