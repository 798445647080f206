"""The tokens that model calls took, as the API gives them."""

from stet.core.schema import ApiModel


class Usage(ApiModel):
    input_tokens: int = 0
    output_tokens: int = 0
    total_tokens: int = 0
