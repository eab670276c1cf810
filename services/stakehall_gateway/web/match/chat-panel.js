// The chat beside a live match.

import { chatBox } from "../shell/chat.js";
import { panel } from "../shell/controls.js";
import { session } from "../shell/session.js";
import { playSound } from "../shell/sound.js";
import { t } from "../shell/texts.js";

/** @param {HTMLElement} root @param {{snapshot: import("../shell/state.js").State<Snapshot>, signal: AbortSignal}} context */
export function mount(root, { snapshot, signal }) {
  const chat = chatBox(snapshot.value.match, {
    signal,
    onLine: ({ player }) => player !== session.value?.username && playSound("pop", 0.3),
  });
  const allow = () => chat.allow(snapshot.value.seat !== null);
  snapshot.watch(allow, signal);
  allow();
  root.append(panel(t("chat.title"), chat.element));
}
