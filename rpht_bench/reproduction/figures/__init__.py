"""The figures that compare our results with the papers'."""
