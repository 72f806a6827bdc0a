"""A chapter split along its structure, at three linked levels."""
