"""Runs background work that a person can watch and cancel.

The table of runs is the queue, and the only record of what is to be done. Redis, where there is
one, carries nothing but the ids of runs to RQ workers, so nothing is lost with it.
"""
