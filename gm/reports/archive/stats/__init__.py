"""The league's figures, added up from its weeks: each season's, and those of all time.

Templates read these objects, so their attributes (`sheets`, `spells`, `marks`) keep their names.
"""
