"""The computer manager."""
