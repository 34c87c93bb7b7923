"""Coin-turning games, on a row and on a grid."""
