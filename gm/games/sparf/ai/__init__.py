"""The computer manager. `stand_ins.advice` gives its orders for a week."""
