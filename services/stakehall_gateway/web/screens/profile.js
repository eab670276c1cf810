// The player's own profile: name, avatar, country, theme, notices, password, blocks and data.

import { blocksPanel, fetchBlocks } from "../account/blocks.js";
import { accountForm } from "../account/form.js";
import { ownDataPanel } from "../account/own-data.js";
import { renameForm } from "../account/rename.js";
import { avatar } from "../kit/avatar.js";
import { h, loadStyle, put } from "../kit/dom.js";
import { noticesPanel } from "../push/panel.js";
import { receiptsPanel } from "../receipts/panels.js";
import { get, path, request } from "../shell/api.js";
import { choice, field, panel } from "../shell/controls.js";
import { countryName, flagOf, learnLooks, profileChoices } from "../shell/profiles.js";
import { has, language, t } from "../shell/texts.js";
import { screenTitle } from "../shell/title.js";
import { showRefusal, toast } from "../shell/toasts.js";
import { drawTopBar, themeChoice } from "../shell/top-bar.js";
import { playerOrPrompt } from "./records.js";

/** Long enough for the hall to finish a change whose answer was lost. */
const ASK_AGAIN_MS = 1500;

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  screenTitle.set(t("account.profile"));
  const name = playerOrPrompt(root);
  if (!name) return;
  const [profile, choices, blocks, push] = await Promise.all([get("/v1/profile", undefined, signal), profileChoices(), fetchBlocks(signal), get("/v1/push", undefined, signal), loadStyle("/web/screens/records.css")]);
  const face = h("span", {}, avatar(name));
  let saved = Promise.resolve();

  /** One at a time, so that the last choice is the one that is kept. @param {Json} body */
  const save = (body) => {
    saved = saved
      .then(async () => {
        await learnLooks(await request("PATCH", "/v1/profile", { body }));
        put(face, avatar(name));
        drawTopBar();
        toast(t("account.saved"));
      })
      .catch(showRefusal);
  };

  const page = h("a", { class: "button", href: path`#/players/${name}` }, t("account.my_page"));
  put(
    root,
    h(
      "div",
      { class: "records stack" },
      h("header", { class: "banner" }, face, h("div", {}, h("h1", {}, name)), page),
      panel(t("account.profile"), avatarChoice(choices.avatars, profile.avatar, save), countryField(choices.countries, profile.country, save), themeChoice()),
      noticesPanel(Boolean(push.key), signal),
      !profile.guest && panel(t("own.name"), renameForm(name)),
      profile.has_password && panel(t("shell.password"), passwordForm(name)),
      blocksPanel(blocks),
      receiptsPanel(),
      ownDataPanel(name, profile.has_password),
    ),
  );
}

/** @param {Record<string, string>} avatars @param {string | null} chosen @param {(body: Json) => unknown} save */
function avatarChoice(avatars, chosen, save) {
  /** @type {[string, Child][]} */
  const options = Object.entries(avatars).map(([name, emoji]) => {
    const label = has(`account.avatars.${name}`) ? t(`account.avatars.${name}`) : name;
    return [name, h("span", { class: "emoji", role: "img", "aria-label": label }, emoji)];
  });
  const known = chosen && Object.hasOwn(avatars, chosen) ? chosen : "";
  const onChange = (/** @type {string} */ name) => save({ avatar: name || null });
  return choice(t("account.avatar"), [["", t("account.initial")], ...options], [known], { onChange }).element;
}

/** @param {string[]} countries @param {string | null} chosen @param {(body: Json) => unknown} save */
function countryField(countries, chosen, save) {
  const named = countries.map((code) => [code, countryName(code)]).sort(([, a], [, b]) => a.localeCompare(b, language.value));
  // The flag comes last, so that typing a name finds it.
  const options = named.map(([code, name]) => h("option", { value: code, selected: code === chosen }, `${name} ${flagOf(code)}`));
  const select = h("select", {}, h("option", { value: "" }, t("account.no_country")), options);
  select.addEventListener("change", () => save({ country: select.value || null }));
  return field(t("account.country"), select);
}

/** The hall answers a repeat as it did the first. @param {{current: string, new: string}} body */
async function changePassword(body) {
  const send = () => request("PUT", "/v1/profile/password", { body, once: true });
  await send().catch(async (error) => {
    if (error.code !== "unavailable") throw error;
    await new Promise((done) => setTimeout(done, ASK_AGAIN_MS));
    await send();
  });
}

/** @param {string} name */
function passwordForm(name) {
  const secret = { type: "password", required: true, maxlength: 128 };
  const current = h("input", { ...secret, autocomplete: "current-password" });
  const next = h("input", { ...secret, autocomplete: "new-password", minlength: 6 });
  const fields = [
    h("input", { hidden: true, autocomplete: "username", value: name }),
    field(t("account.current_password"), current),
    field(t("account.new_password"), next, t("account.new_password_hint")),
  ];
  return accountForm({ verb: t("account.change_password"), ownWords: { unavailable: "account.password_unknown" } }, fields, async () => {
    await changePassword({ current: current.value, new: next.value });
    current.value = next.value = "";
    toast(t("account.password_changed"));
  });
}
