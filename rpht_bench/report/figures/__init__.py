"""The report's figures. A module named after a task draws the plots particular to that task."""
