// How a match stands, in words: whose move it is, or who won and what was paid.

import { chipCount } from "../kit/chips.js";
import { h, put, range } from "../kit/dom.js";
import { get, path } from "../shell/api.js";
import { keyFor } from "../shell/link-key.js";
import { tellsLosersApart } from "../shell/placings.js";
import { socket } from "../shell/socket.js";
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
  const details = h("p", { class: "quiet" });

  /** @param {{called_off?: string | null, reversed?: string | null}} corrections The admin's reasons. */
  function draw({ called_off: calledOff, reversed }) {
    const note = reversed ?? calledOff;
    put(
      details,
      h("span", {}, reason.charAt(0).toUpperCase() + reason.slice(1)),
      reversed ? h("b", {}, t("match.reversed")) : chipsPaid(snapshot, result, stage),
      runnersUp(snapshot, result, stage),
      note && h("span", {}, t("match.admin_reason"), " ", h("bdi", {}, note)),
    );
  }

  draw({});
  if (snapshot.stake || snapshot.state === "called_off") {
    // Without an answer, the result stays as the match ended.
    const look = () => get(path`/v1/matches/${snapshot.match}/corrections`, keyFor(snapshot.match), stage.signal).then(draw, () => null);
    const lookAgain = () => details.isConnected && look();
    socket.on("match_reversed", ({ match }) => match === snapshot.match && lookAgain(), stage.signal);
    for (const type of ["welcome", "refresh"]) socket.on(type, lookAgain, stage.signal);
    look();
  }
  const words = h("div", {}, h("h2", {}, headline(snapshot, stage)), details);
  return h("section", { class: "result on-dark", "data-verdict": verdictOf(snapshot) }, words, buttons);
}

/** Second and third, and the viewer's place if it is lower. @param {Snapshot} snapshot @param {Outcome} result @param {Stage} stage @returns {Child} */
function runnersUp({ seat }, { places }, stage) {
  if (!tellsLosersApart(places)) return false;
  const own = seat === null ? 0 : places[seat];
  const podium = [2, 3].map((place) => {
    const seats = range(places.length).filter((other) => places[other] === place);
    return seats.length > 0 && h("span", { "data-place": place }, stage.t(`match.place_${place}`, { seats }));
  });
  return [podium, own > 3 && h("span", { "data-place": own }, t("match.your_place", { place: own, count: places.length }))];
}

/** @param {Snapshot} snapshot @param {Outcome} result @param {Stage} stage @returns {Child} */
function chipsPaid({ stake }, { winners, payouts, fee }, stage) {
  if (!winners.length) return stake > 0 && h("span", {}, t("match.stakes_returned"));
  const paid = payouts.map((chips, seat) => chips > 0 && h("span", {}, t("match.paid_to", { name: stage.name(seat) }), " ", chipCount(chips)));
  return [paid, fee > 0 && h("span", {}, t("match.fee", { fee: formatNumber(fee) }))];
}
