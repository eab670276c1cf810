// This browser's subscription to notices. The hall ends it with the login, so it is made again after the next one.

import { get, request } from "../shell/api.js";
import { session } from "../shell/session.js";
import { remembered, State } from "../shell/state.js";
import { language } from "../shell/texts.js";

/** @typedef {"hall" | "insecure" | "not_installed" | "unsupported" | "refused" | "no_service"} Obstacle */

/** The name of the player who has turned notices on in this browser. Logging out clears it. */
export const noticesFor = remembered("notices_for", "");
/** The browser's offer to install the page, while it makes one. @type {State<{prompt: () => unknown} | null>} */
export const installOffer = new State(/** @type {any} */ (null));

export function startNotices() {
  addEventListener("beforeinstallprompt", (event) => installOffer.set(/** @type {any} */ (event)));
  addEventListener("appinstalled", () => installOffer.set(null));
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data.route);
  let name = session.value?.username;
  session.watch((now) => {
    // A new name with no logout between is a renaming, or a guest who has signed up.
    if (now && name === noticesFor.value) noticesFor.set(now.username);
    name = now?.username;
    renew();
  });
  noticesFor.watch(dropIfUnwanted);
  dropIfUnwanted();
  addEventListener("hashchange", closeSeenNotice);
  document.addEventListener("visibilitychange", closeSeenNotice);
  renew();
  closeSeenNotice();
}

export const areNoticesOn = () => noticesFor.value === session.value?.username && !obstacle();

/** Why this browser can get no notices, if that is known without asking. @returns {Obstacle | null} */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  const canReceive = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
  // Only Apple's browsers have `standalone`.
  if (!canReceive) return Reflect.get(navigator, "standalone") === false ? "not_installed" : "unsupported";
  return Notification.permission === "denied" ? "refused" : null;
}

/** Call it straight from a press, or the browser will not ask. Throws a Refusal. @returns {Promise<Obstacle | null>} */
export async function turnNoticesOn() {
  if (obstacle()) return obstacle();
  if ((await Notification.requestPermission()) !== "granted") return "refused";
  const name = session.value?.username ?? "";
  return inTurn(async () => {
    const failure = await subscribe();
    if (!failure) noticesFor.set(name);
    return failure;
  });
}

export async function turnNoticesOff() {
  await request("DELETE", "/v1/push/subscription");
  noticesFor.set("");
}

/** @returns {Promise<Obstacle | null>} */
async function subscribe() {
  const { key, endpoint } = await get("/v1/push");
  if (!key) return "hall";
  let subscription;
  try {
    const { pushManager } = await activated(await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" }));
    // One that the hall does not hold may be gone at its service, or tied to the key of an earlier hall.
    const old = await pushManager.getSubscription();
    if (old && old.endpoint !== endpoint) await old.unsubscribe();
    subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  } catch {
    return "no_service";
  }
  if (subscription.endpoint === endpoint) return null;
  await request("PUT", "/v1/push/subscription", { body: { endpoint: subscription.endpoint, keys: subscription.toJSON().keys, language: language.value } });
  return null;
}

/** Not `serviceWorker.ready`, which may give that of a hall at a shorter path. @param {ServiceWorkerRegistration} registration */
async function activated(registration) {
  const worker = registration.installing ?? registration.waiting;
  while (worker && !registration.active && worker.state !== "redundant") await new Promise((done) => (worker.onstatechange = done));
  return registration;
}

/** The browser may offer that of a hall at a shorter path. */
async function ownRegistration() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.scope === new URL(".", location.href).href ? registration : undefined;
}

/** A browser may change its subscription unasked. If this fails, the next visit tries again. */
function renew() {
  if (!areNoticesOn()) return;
  if (Notification.permission !== "granted") return noticesFor.set("");
  inTurn(subscribe).catch((error) => error.code === "invalid" && noticesFor.set(""));
}

/** So that no notice comes even if the hall has not heard of a logout. */
function dropIfUnwanted() {
  inTurn(async () => {
    const registration = noticesFor.value ? null : await ownRegistration();
    if (!registration) return;
    for (const notice of await registration.getNotifications()) notice.close();
    await (await registration.pushManager.getSubscription())?.unsubscribe();
  });
}

/** Or two tabs would each end the other's subscription, and a renewal could undo a logout.
 * @template T @param {() => Promise<T>} work @returns {Promise<T>} */
async function inTurn(work) {
  return navigator.locks.request("notices", work);
}

async function closeSeenNotice() {
  if (document.hidden || !location.hash || !areNoticesOn()) return;
  const registration = await ownRegistration();
  for (const notice of (await registration?.getNotifications({ tag: location.hash })) ?? []) notice.close();
}
