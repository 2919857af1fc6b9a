"""This app runs an installation: its commands, web server, backups and logs."""
