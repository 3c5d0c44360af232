"""A mission as a room's question. A harness is stored like any vote, and judged just after."""
