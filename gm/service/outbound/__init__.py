"""Outgoing mail: the outbox, its limits, delivery, bounces and alerts."""
