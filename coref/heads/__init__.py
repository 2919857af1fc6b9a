"""Small trained networks on the frozen encoder. They find mentions and speech, and score links."""
