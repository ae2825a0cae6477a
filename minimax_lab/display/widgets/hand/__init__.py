"""The sheet for tracing alpha-beta by hand."""
