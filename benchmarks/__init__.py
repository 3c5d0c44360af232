"""Each module that is named in `python3 run.py bench` measures one thing. The rest serve them."""
