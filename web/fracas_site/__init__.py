"""Assembles the static site, and serves it on this machine."""
