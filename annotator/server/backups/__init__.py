"""Writes backups, which any later version can restore into either kind of database.

A backup is a ZIP file. `manifest.json` has the format's number, the migrations that the database
had, and each table's columns, row count and SHA-256. `tables/APP.MODEL.jsonl` has a JSON array for
each row. Restoring applies those migrations to an empty database, loads the rows into the tables
as they were then, and migrates on. So a released migration is never removed, renamed or squashed.
"""
