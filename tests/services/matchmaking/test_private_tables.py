from stakehall.messages.calls.lobby import AskOverview, ListMatches
from stakehall.messages.calls.table import AskAccess, AskTerms
from stakehall.messages.records.privacy import ADMIN, link_holder
from stakehall_table import index, partition
from stakehall_wallet import core as wallet
from tests.simulation.hall import refusal
from tests.simulation.visitor import VirtualVisitor


def key_of(hall, match, player):
    return hall.call(AskAccess(match=match, viewer=player.name)).key


def assert_hidden(hall, match, outsider):
    """Each answer is the one that a match gets which never was."""
    nothing = refusal(outsider.look, "0-nothing").fields
    questions = (
        outsider.look,
        outsider.history,
        outsider.rematch,
        lambda match: outsider.move(match, "resign"),
        lambda match: hall.call(AskTerms(match=match, viewer=outsider.name)),
        lambda match: hall.call(AskAccess(match=match, viewer=outsider.name)),
    )
    assert [refusal(ask, match).fields for ask in questions] == [nothing] * len(questions)


def test_a_private_match_is_not_there_for_an_outsider_in_play_or_long_after(virtual_hall, monkeypatch):
    monkeypatch.setattr(partition, "FINISHED_KEPT", 0)
    monkeypatch.setattr(index, "SETTLED_KEPT", 0)
    monkeypatch.setattr(wallet, "PAID_KEPT", 0)
    match, (ann, bob) = virtual_hall.match(private=True)
    guesser = VirtualVisitor(virtual_hall, link_holder("0" * 32))
    outsiders = (virtual_hall.player(), virtual_hall.spectator, guesser)
    for step in (virtual_hall.restart, lambda: ann.move(match, "resign"), virtual_hall.restart):
        step()
        for outsider in outsiders:
            assert_hidden(virtual_hall, match, outsider)
        assert bob.look(match).seat == 1


def test_the_admin_and_a_links_holder_see_what_a_spectator_would(virtual_hall):
    match, (ann, bob) = virtual_hall.match("uno", private=True)
    key = key_of(virtual_hall, match, ann)
    admin, holder = (VirtualVisitor(virtual_hall, viewer) for viewer in (ADMIN, link_holder(key)))

    assert key == key_of(virtual_hall, match, bob) == key_of(virtual_hall, match, admin)
    assert holder.look(match) == admin.look(match) == holder.history(match)[-1]
    assert (holder.look(match).seat, holder.look(match).legal) == (None, [])
    assert holder.look(match).view != ann.look(match).view


def test_a_rematch_is_as_private_as_its_match_and_has_a_key_of_its_own(virtual_hall):
    for private in (False, True):
        match, (ann, bob) = virtual_hall.match(private=private)
        ann.move(match, "resign")
        ann.rematch(match)
        again = bob.rematch(match)
        assert again.private == private

    assert_hidden(virtual_hall, again.match, virtual_hall.player())
    assert_hidden(
        virtual_hall, again.match, VirtualVisitor(virtual_hall, link_holder(key_of(virtual_hall, match, ann)))
    )


def test_only_its_players_and_the_admin_have_it_in_a_list(virtual_hall):
    match, (ann, _) = virtual_hall.match(private=True)
    cat = virtual_hall.player()
    ann.open_table("chess", private=True)

    def listed(viewer):
        found = virtual_hall.call(ListMatches(viewer=viewer, match=match, limit=5))
        return [each.match for each in found.matches], found.total

    assert listed(ann.name) == listed(ADMIN) == ([match], 1)
    assert listed(cat.name) == listed("") == ([], 0)
    assert not any(vars(virtual_hall.call(AskOverview())).values())
    assert cat.tables().total == 0


def test_the_link_to_a_private_table_shows_it_only_while_it_has_a_seat_to_spare(virtual_hall):
    ann, bob, cat, dan = virtual_hall.players(4)
    table = ann.open_table("ludo", seats=3, invite=[bob], open_seats=True, private=True).id

    assert dan.table(table).players == (ann.name,)
    cat.join(table)
    assert refusal(dan.join, table).fields["cause"] == "not_invited"
    for ask in (dan.table, dan.leave, dan.decline, dan.start, dan.seat_bots):
        assert refusal(ask, table).fields == refusal(ask, "0" * 16).fields
    match = bob.join(table).match
    assert cat.table(table).match == match
    assert refusal(dan.table, table).code == refusal(dan.join, table).code == "not_found"


def test_an_invited_player_sees_the_match_once_they_have_joined_it_late(virtual_hall):
    ann, bob, cat, dan = virtual_hall.players(4)
    table = ann.open_table("uno", seats=4, invite=[bob, cat], private=True).id
    bob.join(table)
    match = ann.start(table).match

    assert_hidden(virtual_hall, match, cat)
    assert refusal(dan.join, table).code == "not_found"
    cat.join(table)
    assert cat.look(match).seat == 2
    ann.move(match, "resign")
    bob.move(match, "resign")
    assert cat.rematch(match).private
