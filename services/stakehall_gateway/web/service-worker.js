// Shows the hall's notices, and opens what they are about. It handles no `fetch`, so no page is ever served stale.

const worker = /** @type {any} */ (self);
const hall = new URL(worker.registration.scope);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, route, language } = event.data.json();
  const looks = { icon: "web/icons/icon-192.png", badge: "web/icons/badge.png" };
  event.waitUntil(worker.registration.showNotification(title, { body, lang: language, tag: route, renotify: true, ...looks }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showRoute(event.notification.tag));
});

/** In a tab that has the hall open, or else in a new one. @param {string} route */
async function showRoute(route) {
  const address = Object.assign(new URL(hall), { hash: route });
  /** @type {any[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url === address.href) ?? tabs.find(({ url }) => new URL(url).pathname === hall.pathname);
  if (!tab) return worker.clients.openWindow(address.href);
  tab.postMessage({ route: address.hash });
  return tab.focus();
}
