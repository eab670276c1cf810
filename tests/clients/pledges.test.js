// The pledge and the reveal, against a made-up hall that may cheat.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Pledges } from "../../services/stakehall_gateway/web/client/pledges.js";
import { hashOfSecret } from "../../services/stakehall_gateway/web/client/proof/hashes.js";
import { Shelf } from "../../services/stakehall_gateway/web/client/shelf.js";
import { webStore } from "../../services/stakehall_gateway/web/client/web-store.js";

const [FIRST, SECOND, RIVAL] = ["a", "b", "c"].map((digit) => digit.repeat(64));

/** One tab. A second on the same store is another tab, or the same after a reload. */
function tabOn(store, { player = "ann", history = [] } = {}) {
  const [listeners, watchers, sent, warned] = [{}, new Map(), [], []];
  const socket = {
    on: (type, listener) => (listeners[type] = listener),
    watch(match, watcher, signal) {
      watchers.set(match, watcher);
      signal.addEventListener("abort", () => watchers.delete(match));
    },
    move: (match, move) => new Promise(() => sent.push({ move, kept: pledges.keptFor({ steps: [{ match, seat: 0 }] }) })),
  };
  const pledges = new Pledges({
    store,
    socket,
    hasChance: async (game) => game !== "chess",
    history: async (_, after) => history.filter(({ version }) => version > after),
    rejoin: async (tournament, pledge) => sent.push({ tournament, pledge }),
    onWarning: ({ kind }) => warned.push(kind),
  });
  listeners.welcome({ username: player });
  function show(step) {
    listeners.state(step);
    watchers.get(step.match)?.onState(step);
  }
  return { pledges, show, sent, warned, watchers, hear: (type, frame) => listeners[type](frame) };
}

function stepOf(pledge, { shuffle, ...fields } = {}) {
  const opening = { match: "m1", game: "uno", version: 1, state: "playing", players: ["ann", "bob"], seat: 0, commitment: FIRST, view: {}, events: [], result: null };
  return { ...opening, shuffle: pledge && { pledges: [pledge, RIVAL], awaiting: [0, 1], left_out: [], ...shuffle }, ...fields };
}

function revealed(fields) {
  const store = new Map();
  const tab = tabOn(store);
  const pledge = tab.pledges.draw();
  tab.show(stepOf(pledge, fields));
  return { ...tab, store, pledge };
}

const CALLED_OFF = { version: 3, state: "called_off", result: { reason: "admin" }, shuffle: { awaiting: [] } };

test("what was shown is kept before the one reveal, and the secret goes once the hall has it", () => {
  const { show, sent, store, pledge, warned } = revealed({ tournament: { id: "t1" } });
  show(stepOf(pledge, { version: 2, shuffle: { awaiting: [0] } }));
  assert.equal(sent.length, 1);
  const [verb, secret, next] = sent[0].move.split(" ");
  assert.deepEqual([verb, hashOfSecret(secret)], ["reveal", pledge]);
  assert.deepEqual(sent[0].kept, { commitments: [FIRST], pledges: [pledge] });
  show(stepOf(pledge, { version: 3, shuffle: { awaiting: [] } }));
  assert.ok(!JSON.stringify([...store]).includes(secret));
  show(stepOf(next, { match: "m2", commitment: SECOND }));
  assert.equal(hashOfSecret(sent[1].move.split(" ")[1]), next);
  assert.deepEqual(warned, []);
});

test("after a reload the secret is revealed, and a reveal that had no answer is sent again as it was", () => {
  const store = new Map();
  const pledge = tabOn(store).pledges.draw();
  const [second, third] = [tabOn(store), tabOn(store)];
  for (const tab of [second, third]) tab.show(stepOf(pledge));
  assert.equal(second.sent.length, 1);
  assert.deepEqual(third.sent, second.sent);
});

for (const [trick, fields] of Object.entries({ "a new commitment": { commitment: SECOND }, "a new match": { match: "m2" }, "a new seal": { shuffle: { seal: SECOND } } })) {
  test(`a hall that takes a reveal and asks again with ${trick} gets nothing, in any tab`, () => {
    const { store, pledge } = revealed();
    const other = tabOn(store);
    other.show(stepOf(pledge, fields));
    assert.deepEqual([other.sent, other.warned], [[], ["recommitted"]]);
    assert.deepEqual(other.pledges.keptFor({ steps: [stepOf(pledge)] }).commitments, [FIRST]);
  });
}

test("a call-off after a reveal is reported once, even if it came while nothing ran, and stays until it is dismissed", () => {
  const { store, pledge } = revealed();
  assert.equal(tabOn(store, { player: "cy" }).watchers.size, 0);
  const later = tabOn(store);
  assert.deepEqual([...later.watchers.keys()], ["m1"]);
  later.show(stepOf(pledge, CALLED_OFF));
  later.show(stepOf(pledge, CALLED_OFF));
  assert.deepEqual([later.warned, later.watchers.size], [["called_off_after_reveal"], 0]);
  const { pledges, watchers } = tabOn(store);
  assert.equal(watchers.size, 0);
  pledges.warnings.dismiss(pledges.warnings.unread()[0]);
  assert.deepEqual(later.pledges.warnings.unread(), []);
});

test("a call-off is reported to a player who has a new name since, and to nobody else", async () => {
  const { store, pledge } = revealed();
  const [stranger, renamed] = [null, 0].map((seat) => tabOn(store, { player: `new${seat}`, history: [stepOf(pledge, { seat })] }));
  await settled();
  assert.deepEqual([stranger.watchers.size, renamed.watchers.size], [0, 1]);
  renamed.show(stepOf(pledge, CALLED_OFF));
  assert.deepEqual(renamed.warned, ["called_off_after_reveal"]);
});

test("a call-off before any reveal is no warning", () => {
  const { pledges, show, sent, warned } = tabOn(new Map());
  show(stepOf(pledges.draw(), CALLED_OFF));
  assert.deepEqual([sent, warned], [[], []]);
});

test("a match that the hall forgets after a reveal is reported", () => {
  const { watchers, warned } = revealed();
  watchers.get("m1").onRefused({ code: "not_found" });
  assert.deepEqual(warned, ["lost_after_reveal"]);
});

test("a void hand is reported, also from the steps that the socket missed", async () => {
  const room = { room: "/holdem", shuffle: { seal: FIRST } };
  const { store, pledge, show, warned } = revealed(room);
  const voided = (version) => stepOf(pledge, { ...room, version, events: [{ type: "hand_voided" }] });
  show(voided(2));
  assert.deepEqual(warned, ["void_after_reveal"]);
  const later = tabOn(store, { history: [voided(2), voided(5)] });
  later.show(stepOf(pledge, { ...room, version: 9 }));
  await settled();
  assert.deepEqual(later.warned, ["void_after_reveal"]);
});

test("a second device reveals nothing, and hears who was left out", () => {
  const { pledge } = revealed();
  const phone = tabOn(new Map());
  phone.show(stepOf(pledge));
  assert.equal(phone.pledges.isOwn(stepOf(pledge)), false);
  phone.show(stepOf(pledge, { version: 2, shuffle: { awaiting: [], left_out: [0] } }));
  assert.deepEqual([phone.sent, phone.warned], [[], ["left_out"]]);
});

test("a pledge that the hall drops or replaces is reported, unless the game has no chance", async () => {
  for (const [game, shown, expected] of [["uno", null, ["pledge_unused"]], ["uno", SECOND, ["pledge_unused"]], ["chess", null, []]]) {
    const { pledges, hear, show, warned } = tabOn(new Map());
    pledges.draw(game);
    show(stepOf(shown, { game, match: "begun earlier" }));
    hear("match_started", { match: "m1", game, players: ["ann", "bob"] });
    show(stepOf(shown, { game }));
    await settled();
    assert.deepEqual(warned, expected);
  }
});

test("a room's hand is checked against its own round, and nobody's against another seat's", () => {
  const { pledges, pledge, show, sent } = revealed({ room: "/holdem", shuffle: { seal: FIRST, deck: 1 } });
  const second = stepOf(sent[0].move.split(" ")[2], { room: "/holdem", version: 2, commitment: null, shuffle: { seal: SECOND, deck: 2 } });
  show(second);
  assert.deepEqual(pledges.keptFor({ steps: [second] }, 2).commitments, [SECOND]);
  assert.deepEqual(pledges.keptFor({ steps: [stepOf(pledge, { seat: 1 })] }).pledges, []);
});

test("a deck that a room sets aside, seals afresh or skips is reported, and one that it deals is not", async () => {
  const hand = { commitment: FIRST, players: [{ seat: 0 }] };
  const tricks = [
    [{ events: [{ type: "deck_set_aside", deck: 1 }] }, { seal: SECOND, deck: 1 }, 1],
    [{}, { seal: SECOND, deck: 1 }, 1],
    [{}, { seal: SECOND, deck: 2 }, 1],
    [{ view: { hand: { ...hand, players: [{ seat: 1 }] } } }, { seal: SECOND, deck: 2 }, 1],
    [{ view: { hand } }, { seal: SECOND, deck: 2 }, 0],
  ];
  for (const [between, shuffle, count] of tricks) {
    for (const isReloaded of [false, true]) {
      const first = revealed({ room: "/holdem", shuffle: { seal: FIRST, deck: 1 } });
      const step = stepOf(null, { room: "/holdem", version: 2, ...between });
      const tab = isReloaded ? tabOn(first.store, { history: [step] }) : first;
      if (!isReloaded) tab.show(step);
      tab.show(stepOf(first.sent[0].move.split(" ")[2], { room: "/holdem", version: 3, shuffle }));
      await settled();
      assert.deepEqual(tab.warned, Array(count).fill("set_aside_after_reveal"));
    }
  }
});

test("a player who has no pledge for the next deck makes one, once, unless the seat never had any", () => {
  const leftOut = { shuffle: { seal: FIRST, deck: 1, awaiting: [], left_out: [0] } };
  const inRoom = { room: "/holdem", view: { own: { pledge: null } } };
  for (const [pledge, fields, hasSat, count] of [[SECOND, leftOut, false, 1], [null, inRoom, true, 1], [null, inRoom, false, 0]]) {
    const { pledges, show, sent } = tabOn(new Map());
    assert.equal(pledges.beside("m1", "fold"), undefined);
    if (hasSat) pledges.beside("m1", "sit 3");
    for (const version of [1, 2]) show(stepOf(pledge, { ...fields, version }));
    assert.deepEqual(sent.map(({ move }) => move.split(" ")[0]), Array(count).fill("pledge"));
    for (const { move } of sent) assert.ok(pledges.isOwn(stepOf(move.split(" ")[1])));
  }
});

test("a player who is left out in a tournament gives it a new pledge", async () => {
  const { pledges, show, sent } = tabOn(new Map());
  for (const left of [[], [0], [0, 1]]) show(stepOf(SECOND, { tournament: { id: "t1" }, shuffle: { awaiting: [], left_out: left } }));
  await settled();
  assert.deepEqual(sent.map(({ tournament, pledge }) => [tournament, pledges.isOwn(stepOf(pledge))]), [["t1", true]]);
});

test("a full shelf drops its oldest records", () => {
  const shelf = new Shelf(new Map(), "number", 10);
  for (let n = 0; n < 25; n++) shelf.set(String(n), {});
  assert.deepEqual(shelf.entries().map(([name]) => Number(name)), [15, 16, 17, 18, 19, 20, 21, 22, 23, 24]);
});

test("with storage switched off, a secret lasts until a reload", () => {
  const { pledges, show, sent } = tabOn(webStore(() => assert.fail("switched off"), "deal-"));
  show(stepOf(pledges.draw()));
  assert.equal(sent.length, 1);
});
