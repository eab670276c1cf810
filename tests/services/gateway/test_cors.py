import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from stakehall.config import ConfigError
from stakehall.settings import Settings, load_settings
from stakehall_gateway.sockets.origins import may_connect
from tests.support.hall import services_on, variables

CLUB = "https://club.example"
STRANGERS = ["http://club.example", "https://club.example:8443", "https://club.example.evil.example", "null"]


def settings_with(text):
    return load_settings({}, variables(cors_origins=text))


def test_origins_are_read_as_a_browser_writes_them():
    written = "HTTPS://Club.Example:443/, http://localhost:5173,http://[::1]:80"
    assert settings_with(written).cors_origins == (CLUB, "http://localhost:5173", "http://[::1]")


@pytest.mark.parametrize(
    "text", ["club.example", f"{CLUB}/play", "https://*.example", "null", f"{CLUB}:0", "https://ñ.example"]
)
def test_what_no_browser_would_send_is_refused_by_name(text):
    with pytest.raises(ConfigError, match="is not an origin; write one like"):
        settings_with(text)


def test_no_other_site_may_connect_by_default_and_any_may_with_a_star():
    assert not may_connect(CLUB, "hall.example", Settings())
    assert may_connect(CLUB, "hall.example", settings_with("*"))


async def test_a_listed_site_reads_answers_and_refusals_and_opens_a_socket_and_no_other_does(
    nats_url, tmp_path
):
    async with (
        services_on(nats_url, tmp_path, cors_origins=CLUB, visibility="members") as (_, hall),
        httpx.AsyncClient(base_url=hall.url, trust_env=False, timeout=60) as http,
    ):
        asking = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": "authorization"}
        for origin in [CLUB, *STRANGERS]:
            answers = [
                await http.options("/v1/profile", headers={"Origin": origin, **asking}),
                await http.get("/v1/games", headers={"Origin": origin}),
                await http.get("/v1/lobby", headers={"Origin": origin}),
            ]
            assert [answer.status_code for answer in answers] == [200 if origin == CLUB else 400, 200, 401]
            allowed = {answer.headers.get("access-control-allow-origin") for answer in answers}
            assert allowed == {CLUB if origin == CLUB else None}
            assert not any("access-control-allow-credentials" in answer.headers for answer in answers)

        address = f"ws{hall.url.removeprefix('http')}/v1/ws"
        async with connect(address, origin=CLUB, proxy=None):
            pass
        for origin in STRANGERS:
            with pytest.raises(InvalidStatus, match="403"):
                await connect(address, origin=origin, proxy=None)
