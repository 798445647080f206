"""Where a file's prose is, and how a change to it is written back. `parsed_text` is the way in."""
