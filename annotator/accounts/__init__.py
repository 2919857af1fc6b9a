"""This app holds people, projects and memberships."""
