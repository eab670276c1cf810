// The card on which a ban is made out: whom, for how long, and why.

import { h } from "../kit/dom.js";
import { choice } from "../shell/controls.js";
import { t } from "../shell/texts.js";
import { toast } from "../shell/toasts.js";
import { asAdmin } from "./access.js";
import { ask, textField, tick, VERBATIM } from "./forms.js";

const MINUTES = { ten_minutes: 10, hour: 60, day: 1440, week: 10_080, for_ever: 0 };
/** No player's name has a colon, or is all digits and dots. */
const ADDRESS = /^\d+(\.\d+)+(\/\d+)?$|:.*:/;

/** Without a player it asks for a name or an address. Gives whether a ban was made.
 * @param {string} [player] @param {string | null} [address] Where the player was last seen. */
export function openBanCard(player, address) {
  const whom = textField(t("admin.bans.whom"), { ...VERBATIM, required: true, maxlength: 80, value: player });
  const length = lengthField();
  const reason = textField(t("admin.reason"), { maxlength: 200, autocomplete: "off" }, t("admin.bans.reason_hint"));
  const spare = tick(t("admin.bans.account_only"));
  // On one machine or one home network, a player's address is the admin's too.
  const spareOwn = tick(t("admin.bans.spare_own"));
  spareOwn.input.checked = true;
  spare.input.onchange = () => (spareOwn.input.disabled = spare.input.checked);
  const reach = h("small", {}, address ? t("admin.bans.reach_of", { address }) : t("admin.bans.reach"));
  const words = { title: player ? t("admin.bans.ban_whom", { player }) : t("admin.bans.new"), verb: t("admin.bans.ban") };

  return ask(words, [!player && whom.element, length.elements, reason.element, h("div", { class: "field" }, spare.element, reach, spareOwn.element)], async () => {
    const name = whom.value();
    const target = ADDRESS.test(name) ? { address: name } : { player: name, account_only: spare.input.checked, spare_own_address: spareOwn.input.checked };
    const ban = await asAdmin("POST", "/v1/admin/bans", { body: { ...target, minutes: length.minutes(), reason: reason.value() } });
    toast(t("admin.bans.banned", { whom: bannedOf(ban) }));
  });
}

/** @param {{player: string | null, address: string | null}} ban */
export function bannedOf({ player, address }) {
  return player ? [player, address].filter(Boolean).join(" · ") : t("admin.bans.address", { address });
}

function lengthField() {
  const { input, element } = textField(t("admin.bans.minutes"), { type: "number", required: true, min: 0, step: "any", value: MINUTES.ten_minutes }, t("admin.bans.minutes_hint"));
  const presets = choice(t("admin.bans.length"), Object.entries(MINUTES).map(([name, minutes]) => [`${minutes}`, t(`admin.bans.lengths.${name}`)]), [input.value], {
    onChange: (minutes) => (input.value = minutes),
  });
  input.addEventListener("input", () => {
    for (const preset of presets.element.querySelectorAll("input")) preset.checked = preset.value === input.value;
  });
  return { elements: [presets.element, element], minutes: () => input.valueAsNumber };
}
