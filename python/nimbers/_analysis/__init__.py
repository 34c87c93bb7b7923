"""Misère play, explanations, trees and guesses. They know only the model."""
