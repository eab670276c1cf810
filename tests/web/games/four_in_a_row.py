from tests.support.browser import click_square


async def play(page, snapshot):
    await click_square(page, "d6")  # the top of the column, far from where the piece lands


def rival(snapshot):
    return "ce"[snapshot.moves // 2 % 2]
