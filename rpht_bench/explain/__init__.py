"""Show what each recursion of one fit learnt, as text and as a figure."""
