"""The thesis's perceptron, and the ways to train it."""
