"""The faces of the tiles that are down."""


def scramble(game, viewer, chance):
    down = [cell for cell, face in enumerate(game.shown) if face is None]
    faces = chance.sample([game.faces[cell] for cell in down], len(down))
    for cell, face in zip(down, faces, strict=True):
        game.faces[cell] = face
