"""An agent's instructions, and the rules for changing them."""
