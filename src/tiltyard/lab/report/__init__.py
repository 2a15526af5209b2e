"""Results as sentences, tables, charts and pages."""
