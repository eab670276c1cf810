"""The length of the wait."""


def scramble(game, viewer, chance):
    if game.phase == "dark" and not game.result:
        wait = game.clocks.phase
        began_ms = wait.due_ms - wait.length_ms
        wait.length_ms = chance.randint(game.rules.min_wait, game.rules.max_wait)
        wait.due_ms = began_ms + wait.length_ms
