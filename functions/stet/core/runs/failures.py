"""How the user's own agent can fail."""


class AgentFailedError(Exception):
    """It gave no reply to this case. The others go on."""


class AgentUnavailableError(Exception):
    """It cannot be asked at all, so trying another case would only waste the calls."""
