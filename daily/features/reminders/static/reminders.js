// Asking the browser for notifications, which happens only when the player presses the button.
import { toBytes, toText } from "./base64.js";

const form = document.querySelector("[data-push]");
const say = (why) => (form.querySelector("[role=alert]").textContent = form.dataset[why]);
const offered = "PushManager" in window && "Notification" in window && "serviceWorker" in navigator;

async function subscription() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  // One made under another site's key, as after a move to a new store, can never be sent to.
  if (old && toText(old.options.applicationServerKey) !== form.dataset.push) await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: toBytes(form.dataset.push) });
}

if (form && !offered) say("unsupported");
form?.addEventListener("submit", async (event) => {
  if (!form.querySelector("[name=for]:checked")) return;
  event.preventDefault();
  if (!offered) return say("unsupported");
  if ((await Notification.requestPermission()) !== "granted") return say("denied");
  try {
    const { endpoint, keys } = (await subscription()).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
  } catch {
    return say("failed");
  }
  form.submit();
});
