"""`./book practice`: hands out the exercises, and says what is wrong with an answer."""
