"""Has a language model annotate a text, through an OpenAI-compatible endpoint.

Only `client` touches the network. The model is given no tools, and its answer is only ever matched
against the text's tokens, so neither a story nor an answer can do more than spoil the suggestions.
"""
