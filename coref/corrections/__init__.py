"""Cleans a text, and carries annotations over to the cleaned one."""
