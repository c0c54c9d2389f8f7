taxo_test(LINK core_review core_transfer)
