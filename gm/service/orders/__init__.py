"""A manager's orders: submitted, logged and answered with a receipt."""
