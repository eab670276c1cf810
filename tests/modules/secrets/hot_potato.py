"""The length of the fuse."""


def scramble(game, viewer, chance):
    if fuse := game.clocks.timers.get("fuse"):
        burnt_ms = game.now_ms - game.lit_ms
        fuse.length_ms = chance.randint(max(game.rules.min_fuse, burnt_ms), game.rules.max_fuse)
        fuse.due_ms = game.lit_ms + fuse.length_ms
