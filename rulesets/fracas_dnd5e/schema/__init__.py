"""What packs and homebrew may write. Nothing here knows how a fight is played."""
