// The buttons above a room's table. Each shows only while the viewer may use it.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { button } from "../shell/controls.js";
import { session } from "../shell/session.js";
import { askBlinds, askHowToReturn, confirmLeaving } from "./dialogs.js";

/** A phone shows only the icon. @param {Parameters<typeof icon>[0]} picture @param {string} label @param {() => unknown} work */
export function tool(picture, label, work) {
  return button([icon(picture), h("span", {}, label)], work, { class: "button cash-tool", title: label });
}

/**
 * @param {Stage["t"]} say @param {() => RoomSnapshot} latest @param {(command: string) => Promise<unknown>} send
 */
export function roomTools(say, latest, send) {
  const addBot = tool("bot", say("ui.add_bot"), () => send("addbot"));
  const blinds = tool("settings", say("ui.blinds.open"), () => askBlinds(say, latest().view, (small, big) => send(`blinds ${small} ${big}`)));
  const away = tool("pause", say("ui.sit_out"), () => send("away"));
  const back = tool("play", say("ui.back.open"), () => askHowToReturn(say, send));
  const leave = tool("leave", say("ui.leave.verb"), async () => (await confirmLeaving(say, latest().view)) && send("stand"));
  return {
    element: h("div", { class: "cash-tools" }, addBot, blinds, away, back, leave),
    update() {
      const { seat, view } = latest();
      const status = seat === null ? undefined : view.seats[seat]?.status;
      const isStaying = status !== undefined && status !== "leaving";
      addBot.hidden = !(session.value && view.is_open && view.terms.players_add_bots && view.seats.includes(null));
      blinds.hidden = !(isStaying && view.terms.blinds_by_players);
      away.hidden = !isStaying || status === "away";
      back.hidden = status !== "away";
      leave.hidden = !isStaying;
    },
  };
}
