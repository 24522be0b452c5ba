"""Forms for any Fields: `layout` lays them out, and `reading` reads back what was entered.

What a form holds is plain data, as in a file. So it is checked by the same `Field.read`, with the
same messages.
"""
