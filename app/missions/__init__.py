"""Missions: the list, a mission's page, the saved page, and their part of the API."""
