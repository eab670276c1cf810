// What stands in for a board until its first shuffle is done, since a game has no view before that.

import { pledges } from "../fairness/pledges.js";
import { h, put, set } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { button } from "../shell/controls.js";
import { countdown } from "../shell/times.js";

/** A shorter wait needs no clock. */
const LONG_WAIT_MS = 10_000;

/** @param {Snapshot} snapshot */
export const isUndealt = ({ shuffle, view }) => Boolean(shuffle) && Object.keys(view).length === 0;

/** @param {Stage} stage @param {(move: string) => Promise<unknown>} send */
export function shufflingCard(stage, send) {
  const element = h("div", { class: "shuffling" });
  return {
    element,
    /** @param {Snapshot} snapshot */
    show(snapshot) {
      const { shuffle, result, deadline, at, seat } = snapshot;
      const isElsewhere = !stage.replay && seat !== null && shuffle?.awaiting.includes(seat) && !pledges.isOwn(snapshot);
      const isLong = !stage.replay && deadline !== null && deadline - at > LONG_WAIT_MS;
      const words = result ? stage.t("fair.phase.not_dealt") : stage.t("fair.phase.waiting", { seats: shuffle?.awaiting });
      put(
        set(element, { "data-live": !result && !stage.replay }),
        icon("shield"),
        h("p", {}, words),
        isLong && h("p", { class: "quiet" }, stage.t("fair.phase.time_left"), " ", countdown(deadline)),
        !result && h("small", {}, stage.t(isElsewhere ? "fair.live.awaited_elsewhere" : "fair.phase.note")),
        isElsewhere && isLong && button(stage.t("fair.phase.withhold"), () => send("reveal none")),
      );
      return element;
    },
  };
}
