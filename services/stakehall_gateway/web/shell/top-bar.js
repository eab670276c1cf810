import { avatar } from "../kit/avatar.js";
import { chipCount } from "../kit/chips.js";
import { byId, h, put } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { button, choice, iconButton } from "./controls.js";
import { confirmed, openDialog } from "./dialogs.js";
import { loggedIn } from "./login.js";
import { logOut } from "./logout.js";
import { isGuest, session } from "./session.js";
import { socket } from "./socket.js";
import { playSound, soundOn } from "./sound.js";
import { language, languages, loadTexts, t } from "./texts.js";
import { theme, THEMES } from "./theme.js";
import { showRefusal } from "./toasts.js";
import { refreshWallet, wallet } from "./wallet.js";

/** The top bar's links, each with the key of its text. @type {[href: string, text: string][]} */
const NAVIGATION = [
  ["#/", "shell.games"],
  ["#/lobby", "lobby.title"],
  ["#/tournaments", "tournament.title"],
  ["#/mine", "lobby.mine.title"],
  ["#/leaderboards", "account.leaderboards"],
];

/** The links in a player's own menu. @type {[href: string, text: string][]} */
const ACCOUNT_LINKS = [
  ["#/profile", "account.profile"],
  ["#/history", "account.history"],
  ["#/wallet", "account.wallet"],
];

const navigation = h("nav");
const purse = h("a", { class: "purse", href: "#/wallet" });
const outage = h("p", { class: "outage", role: "status" });
const soundSwitch = button(null, toggleSound, { class: "button round" });

export function startTopBar() {
  drawTopBar();
  session.watch(drawTopBar);
  language.watch(drawTopBar);
  wallet.watch(drawPurse);
  soundOn.watch(drawSoundSwitch);
  addEventListener("hashchange", drawNavigation);
  for (const type of ["welcome", "refresh", "wallet"]) socket.on(type, refreshWallet);
  socket.online.watch((online) => put(outage, !online && t("shell.reconnecting")));
}

export function drawTopBar() {
  const name = session.value?.username;
  const mark = h("img", { src: "/web/mark.svg", alt: "", width: 28, height: 28 });
  put(
    byId("top-bar"),
    h("a", { class: "brand", href: "#/", "aria-label": "Stakehall" }, mark, h("span", {}, "Stakehall")),
    navigation,
    purse,
    soundSwitch,
    iconButton("settings", t("shell.preferences"), openPreferences),
    name
      ? button([avatar(name), h("span", {}, name)], () => (isGuest() ? openGuestMenu : openAccount)(name), { class: "button me", "aria-label": name })
      : button(t("shell.log_in"), () => loggedIn("log_in"), { class: "button brass" }),
    outage,
  );
  drawNavigation();
  drawPurse();
  drawSoundSwitch();
}

function drawNavigation() {
  const here = location.hash || "#/";
  const links = NAVIGATION.filter(([href]) => session.value || href !== "#/mine");
  put(navigation, links.map(([href, text]) => h("a", { href, "aria-current": href === here || here.startsWith(`${href}/`) }, t(text))));
}

function drawPurse() {
  put(purse, wallet.value && chipCount(wallet.value.available));
  purse.title = wallet.value ? t("shell.wallet", wallet.value) : "";
}

function drawSoundSwitch() {
  put(soundSwitch, icon(soundOn.value ? "sound" : "muted"));
  soundSwitch.ariaPressed = String(soundOn.value);
  soundSwitch.ariaLabel = soundSwitch.title = t("shell.sound");
}

function toggleSound() {
  soundOn.set(!soundOn.value);
  playSound("chips", 0.7);
}

export function themeChoice() {
  /** @type {[string, Child][]} */
  const swatches = THEMES.map((name) => [name, [h("i", { class: "swatch", "data-theme": name }), t(`shell.themes.${name}`)]]);
  return choice(t("shell.theme"), swatches, [theme.value], { onChange: (name) => theme.set(name) }).element;
}

function openPreferences() {
  /** @param {string} tag */
  const speak = (tag) => loadTexts(tag).then(() => dialog.close(), showRefusal);
  const dialog = openDialog(
    t("shell.preferences"),
    themeChoice(),
    choice(t("shell.language"), Object.entries(languages), [language.value], { onChange: speak }).element,
  );
}

/** @param {string} name */
function openGuestMenu(name) {
  /** @param {string} text @param {() => unknown} work @param {string} [look] */
  const item = (text, work, look = "") => button(t(text), () => (dialog.close(), work()), { class: `button ${look}` });
  const leave = async () => (await confirmed(t("shell.log_out"), t("shell.guest.log_out_note"), t("shell.log_out"))) && logOut();
  const dialog = openDialog(
    name,
    h("p", { class: "quiet" }, t("shell.guest.note")),
    item("shell.create_account", () => loggedIn(), "primary"),
    ACCOUNT_LINKS.filter(([href]) => href !== "#/wallet").map(([href, text]) => h("a", { class: "button", href, onclick: () => dialog.close() }, t(text))),
    item("shell.have_account", () => loggedIn("log_in")),
    item("shell.log_out", leave),
  );
}

/** @param {string} name */
function openAccount(name) {
  const dialog = openDialog(
    name,
    wallet.value && h("p", { class: "quiet" }, t("shell.wallet", wallet.value)),
    ACCOUNT_LINKS.map(([href, text]) => h("a", { class: "button", href, onclick: () => dialog.close() }, t(text))),
    button(t("shell.log_out"), () => {
      dialog.close();
      return logOut();
    }),
  );
}
