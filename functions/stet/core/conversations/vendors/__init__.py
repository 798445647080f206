"""Each vendor's messages, read into the one form. `reading` is the way in, and has the list of converters."""
