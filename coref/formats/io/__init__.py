"""The files, folders and zips that formats read and write, and the limits on them."""
