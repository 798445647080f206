"""What a setting can choose about a model's server. They stand apart so that a cold start need not load the servers."""

from typing import Literal

Provider = Literal[
    "openai", "azure", "gemini", "anthropic", "openrouter", "deepseek", "groq", "mistral", "ollama", "compatible"
]
MessageLayout = Literal["separate", "merged"]
StructuredOutput = Literal["schema", "json", "prompt"]
