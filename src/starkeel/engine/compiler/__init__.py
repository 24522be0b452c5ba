"""Plain rule code to machine code, through Numba. It runs only as `python -m`, started by
`engine.native`.
"""
