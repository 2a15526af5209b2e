"""Includes and templates: gathering many files into one encounter."""
