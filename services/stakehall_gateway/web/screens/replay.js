// A match played back on its own board. `?step=N` opens it at a step.

import { recordButton } from "../fairness/button.js";
import { put } from "../kit/dom.js";
import { historyOf } from "../match/log.js";
import { openLayout } from "../match/layout.js";
import { transport } from "../match/transport.js";
import { path } from "../shell/api.js";
import { addressToShare, takeKey } from "../shell/link-key.js";

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { params: { match }, query, signal }) {
  await takeKey(match, query, signal);
  const onSettled = () => player.onSettled();
  const [steps, layout] = await Promise.all([historyOf(match, 0, signal), openLayout(match, { signal, replay: true, onSettled })]);
  const player = transport(steps, layout.show, (step) => addressToShare(path`#/matches/${match}/replay`, match, { step }), signal);
  player.element.append(recordButton(match));
  layout.log.learn(steps);
  put(layout.tools, player.element);
  put(root, layout.element);
  player.start(query);
}
