"""The methods, one a file. They import nothing of the harness."""
