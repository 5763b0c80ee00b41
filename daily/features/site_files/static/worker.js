// The service worker. It keeps one page, for when the site cannot be reached, and so can never show a stale table.
// `SITE` comes from /sw.js.
const KEPT = `offline ${SITE.offline} ${SITE.styles}`;

addEventListener("install", (event) => {
  event.waitUntil(caches.open(KEPT).then((kept) => kept.addAll([SITE.offline, SITE.styles])).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const tidy = async () => {
    for (const name of await caches.keys()) if (name !== KEPT) await caches.delete(name);
    await clients.claim();
  };
  event.waitUntil(tidy());
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const instead = request.destination === "document" ? SITE.offline : new URL(request.url).pathname === SITE.styles && SITE.styles;
  if (instead && request.method === "GET") event.respondWith(fetch(request).catch(() => caches.match(instead, { ignoreVary: true })));
});

addEventListener("push", (event) => {
  const { title, body, path, tag, stop } = event.data.json();
  const actions = [{ action: "stop", title: stop }];
  event.waitUntil(registration.showNotification(title, { body, tag, actions, renotify: true, icon: SITE.icon, data: path }));
});

async function stopReminders() {
  const { token } = await (await fetch(`${SITE.root}/reminders`, { headers: { Accept: "application/json" } })).json();
  await fetch(`${SITE.root}/reminders/off`, { method: "POST", body: new URLSearchParams({ token }) });
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  // Unsubscribing stops them even when the site cannot be told, since it drops a dead subscription.
  const unsubscribe = async () => (await registration.pushManager.getSubscription())?.unsubscribe();
  const stopping = event.action === "stop";
  event.waitUntil(stopping ? Promise.allSettled([stopReminders(), unsubscribe()]) : clients.openWindow(SITE.root + event.notification.data));
});
