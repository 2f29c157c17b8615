"""Weaves the book's sources and prose into a site. docs/manual/writing.md describes the markup."""
