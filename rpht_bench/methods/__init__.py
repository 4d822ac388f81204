"""The methods that a spec can name, and the one path that builds and fits them."""
