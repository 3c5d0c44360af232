"""HTTP itself: the Host check, reading a request within its limits, and sending a response."""
