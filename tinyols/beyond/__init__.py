"""Where the lesson leads: one idea a file, each built from the core's public operations."""
