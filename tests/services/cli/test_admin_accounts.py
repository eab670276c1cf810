"""`stakehall admin`: sign-up, codes and accounts."""

import asyncio
import re

from typer.testing import CliRunner

from stakehall_cli.commands.admin import app
from tests.support.desk import FOR_A_MATCH
from tests.support.hall import refusal_of, services_on, variables


async def test_the_admin_closes_the_door_invites_revokes_and_lists(nats_url, tmp_path):
    async with services_on(nats_url, tmp_path, FOR_A_MATCH) as (_, hall):

        async def admin(*arguments):
            ran = await asyncio.to_thread(
                CliRunner().invoke, app, [*arguments, "--url", hall.url], env=variables()
            )
            assert ran.exit_code == 0, (ran.output, ran.exception)
            return ran

        assert "open to anyone" in (await admin("sign-up")).stdout
        assert "by invitation" in (await admin("sign-up", "Invite")).stdout
        invited = await admin("invite", "--uses", "2", "--lifetime", "1h")
        link = re.search(r"http://\S+/#/join/\S+", invited.stdout)[0]
        assert "only on this computer" in invited.stderr

        await hall.client().sign_up("ann", "a password", sign_up_code=link)
        await admin("revoke", link)
        late = await refusal_of(hall.client().sign_up("bob", "a password", sign_up_code=link))

        assert late.facts["cause"] == "code_revoked"
        assert f"{link[-19:]}  revoked  1 of 2 used" in (await admin("codes")).stdout
        assert re.search(r"\nann +1000 +0  20\d\d-.*\n", (await admin("accounts", "AN")).stdout)
