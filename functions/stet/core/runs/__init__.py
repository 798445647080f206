"""A comment as a regression test: what the agent is asked, how its reply is graded, and the verdict on two prompts."""
