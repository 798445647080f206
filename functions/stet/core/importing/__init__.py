"""Files of comments, logs and traces, as people save them. The command and the console both read them here."""
