// The socket, against a made-up hall that is connected and cannot serve a match.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HallSocket } from "../../services/stakehall_gateway/web/client/socket.js";

test("a move or a watch with a patience gives up on a match that stays unavailable, and others go on", async (context) => {
  let now = 0;
  context.mock.method(Date, "now", () => now);
  context.mock.method(globalThis, "setTimeout", (askAgain) => askAgain());
  const [sent, ended] = [[], []];
  const wire = { send: (text) => sent.push(JSON.parse(text)), close() {} };
  const hear = (frame) => wire.onmessage({ data: JSON.stringify(frame) });
  const socket = new HallSocket({ open: () => wire, hello: () => ({}) });
  socket.connect();
  context.after(() => socket.close(new Error("closed")));
  hear({ type: "welcome", now });
  for (const [match, patienceMs] of [["m1", 100], ["m2", undefined]]) {
    socket.move(match, "a1", { patienceMs }).catch(({ code }) => ended.push(`move ${match} ${code}`));
    socket.watch(match, { onState() {}, onRefused: ({ code }) => ended.push(`watch ${match} ${code}`), patienceMs }, new AbortController().signal);
  }
  async function refuseAt(time) {
    now = time;
    for (const { id, match } of sent.splice(0)) hear({ type: "refused", code: "unavailable", id, match });
    await null;
    return ended.splice(0);
  }

  assert.deepEqual(await refuseAt(50), []);
  hear({ type: "state", match: "m1" });
  assert.deepEqual(await refuseAt(500), ["move m1 unavailable"]);
  assert.deepEqual(await refuseAt(600), ["watch m1 unavailable"]);
  assert.deepEqual(sent.filter(({ match }) => match === "m2").map(({ type }) => type), ["move", "watch"]);
});
