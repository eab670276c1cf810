// Who may sign up, and the sign-up codes: making one, its link and QR code, and revoking it.

import { h, put, set } from "../kit/dom.js";
import { steadyRows } from "../lobby/lists.js";
import { path } from "../shell/api.js";
import { button, choice, linkBox, panel } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { qrPicture } from "../shell/qr-code.js";
import { publicUrl, t } from "../shell/texts.js";
import { formatMoment } from "../shell/times.js";
import { toast } from "../shell/toasts.js";
import { asAdmin } from "./access.js";
import { actionForm, ask, attempt, problemLine, submitButton, textField } from "./forms.js";
import { polled } from "./polling.js";

const CODES = "/v1/admin/sign-up-codes";
const SETTINGS = "/v1/admin/settings/hall";
const MODES = ["open", "invite", "closed"];
const LIFETIMES = { hour: "1h", day: "1d", week: "7d", month: "30d" };

/** @typedef {{code: string, state: string, uses: number, used: number, expires_at: number}} Code */

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { signal }) {
  const [list, problem] = [h("ul", { class: "desk-rows", "data-empty": t("admin.invitations.none") }), problemLine()];
  const fill = steadyRows(list);
  /** @param {{codes: Code[]}} answer @returns {void} */
  const draw = ({ codes }) => fill(codes.map((code) => [code, () => row(code, refresh)]));
  const refresh = polled(() => asAdmin("GET", CODES, { signal }), draw, { problem, signal });
  const [sheet] = await Promise.all([asAdmin("GET", SETTINGS, { signal }), refresh()]);
  put(root, panel(t("admin.invitations.sign_up"), modeChoice(sheet)), panel(t("admin.invitations.title"), newCodeForm(refresh), problem, list));
}

/** @param {{keys: {key: string, value: string}[]}} sheet */
function modeChoice(sheet) {
  const [note, problem] = [h("p", { class: "quiet", role: "status" }), problemLine()];
  const { element } = choice(t("admin.invitations.who"), MODES.map((mode) => [mode, t(`admin.invitations.modes.${mode}`)]), [], { onChange: change });
  let saving = Promise.resolve();

  function draw() {
    const mode = sheet.keys.find(({ key }) => key === "sign_up")?.value.toLowerCase();
    for (const input of element.querySelectorAll("input")) input.checked = input.value === mode;
    put(note, t(`admin.invitations.effects.${mode}`));
  }

  /** One at a time, so that the last choice is the one that is kept. @param {string} mode */
  function change(mode) {
    const save = async () => (sheet = await asAdmin("PATCH", SETTINGS, { body: { set: { sign_up: mode } } }));
    saving = saving.then(() => attempt(problem, save)).then(draw);
  }

  draw();
  return [element, note, problem];
}

/** @param {() => unknown} onMade */
function newCodeForm(onMade) {
  const uses = textField(t("admin.invitations.uses"), { type: "number", required: true, min: 1, max: 10_000, value: 1 });
  /** @type {[string, string][]} */
  const lifetimes = Object.entries(LIFETIMES).map(([name, time]) => [time, t(`admin.invitations.lifetimes.${name}`)]);
  const lifetime = choice(t("admin.invitations.lifetime"), lifetimes, [LIFETIMES.week]);
  const fields = h("div", { class: "desk-new-code" }, uses.element, lifetime.element, submitButton(t("admin.invitations.make")));
  return actionForm(fields, null, async () => {
    const code = await asAdmin("POST", CODES, { body: { uses: uses.input.valueAsNumber, lifetime: lifetime.values()[0] }, once: true });
    onMade();
    await openCode(code);
  });
}

/** @param {Code} code @param {() => unknown} onRevoked */
function row(code, onRevoked) {
  const controls =
    code.state === "usable"
      ? [
          button(t("admin.invitations.show"), () => openCode(code), { "aria-label": t("admin.invitations.show_which", code) }),
          button(t("admin.invitations.revoke"), async () => (await askRevoke(code)) && onRevoked(), { "aria-label": t("admin.invitations.revoke_which", code) }),
        ]
      : h("small", { class: "desk-mark" }, t(`admin.invitations.states.${code.state}`));
  return h("li", {}, h("div", {}, h("p", { class: "desk-secret" }, code.code), h("small", {}, termsOf(code))), controls);
}

/** @param {Code} code */
const termsOf = (code) => t("admin.invitations.terms", { ...code, time: formatMoment(code.expires_at) });

/** @param {Code} code */
async function openCode(code) {
  const file = await asAdmin("GET", CODES + path`/${code.code}/qr`, { query: { hall_url: publicUrl() }, asBlob: true });
  const picture = set(await qrPicture(file, t("admin.invitations.qr")), { class: "desk-qr" });
  const caption = h("p", { class: "desk-qr-caption" }, h("b", { class: "desk-secret" }, code.code), h("small", {}, termsOf(code)));
  openDialog(t("admin.invitations.send"), picture, caption, linkBox(path`#/join/${code.code}`));
}

/** @param {Code} code */
function askRevoke(code) {
  const words = { title: t("admin.invitations.revoke_which", code), verb: t("admin.invitations.revoke") };
  return ask(words, h("p", {}, t("admin.invitations.revoke_note")), async () => {
    await asAdmin("DELETE", CODES + path`/${code.code}`);
    toast(t("admin.invitations.revoked", code));
  });
}
