// How a match stands, in words: whose move it is, or who won and what was paid.

import { chipCount } from "../kit/chips.js";
import { h } from "../kit/dom.js";
import { formatNumber, t } from "../shell/texts.js";

/** @param {Snapshot} snapshot @returns {"called_off" | "draw" | "won" | "lost" | "decided"} */
export function verdictOf({ state, result, seat }) {
  if (state === "called_off") return "called_off";
  if (!result?.winners.length) return "draw";
  if (seat === null) return "decided";
  return result.winners.includes(seat) ? "won" : "lost";
}

/** @param {Snapshot} snapshot @param {Stage} stage */
export function headline(snapshot, stage) {
  const { result, to_act: seats, seat } = snapshot;
  if (result) return stage.t(`match.${verdictOf(snapshot)}`, { winners: result.winners });
  if (seat !== null && seats.includes(seat) && !stage.replay) return t("match.your_move");
  return seats.length ? stage.t("match.to_move", { seats }) : "";
}

/** @param {Snapshot} snapshot @param {Outcome} result @param {Stage} stage @param {Child} buttons */
export function resultCard(snapshot, result, stage, buttons) {
  const reason = stage.word(result.reason);
  const paid = result.payouts.flatMap((chips, seat) =>
    chips ? [h("span", {}, t("match.paid_to", { name: stage.name(seat) }), " ", chipCount(chips))] : [],
  );
  const fee = result.fee > 0 && h("span", {}, t("match.fee", { fee: formatNumber(result.fee) }));
  return h(
    "section",
    { class: "result on-dark", "data-verdict": verdictOf(snapshot) },
    h(
      "div",
      {},
      h("h2", {}, headline(snapshot, stage)),
      h("p", { class: "quiet" }, h("span", {}, reason.charAt(0).toUpperCase() + reason.slice(1)), paid, fee),
    ),
    buttons,
  );
}
