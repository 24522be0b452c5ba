"""The computer player.

Only `knowledge` reads the real battle, and it hands on nothing that the side may not know. From
that, `belief` makes a battle to try plans in, and `captain` turns the best of them into orders.
"""
