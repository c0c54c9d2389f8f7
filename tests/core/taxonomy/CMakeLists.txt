taxo_test(LINK core_prediction)
