"""The battle map: terrain, tokens, and what is drawn over them."""
