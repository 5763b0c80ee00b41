// Asking the server for a new <main>, and putting it on the page.
import { showPlays } from "./motion.js";

export const main = () => document.querySelector("main");

export function announce(text) {
  const line = document.createElement("span");
  line.textContent = `${text} `;
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), 8000);
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.querySelector("main");
}

/** Keeps trying until the server answers. Repeating a move is safe, as it names the turn that it is for. */
export async function fetchMain(url, body) {
  const status = document.getElementById("connection");
  const complain = () => (status.textContent = status.dataset.retrying);
  for (let wait = 500; ; wait = Math.min(2 * wait, 5000)) {
    const slow = setTimeout(complain, 3000);
    try {
      const method = body ? "POST" : "GET";
      const response = await fetch(url, { method, body, headers: { "X-Swap": "1" }, signal: AbortSignal.timeout?.(8000) });
      const next = parse(await response.text());
      if (next && response.status !== 503 && response.status !== 429) {
        status.textContent = "";
        return next;
      }
      wait = Math.max(wait, 1000 * Math.min(Number(response.headers.get("Retry-After")) || 0, 10));
    } catch {
      // The connection failed, so fall through to waiting.
    } finally {
      clearTimeout(slow);
    }
    complain();
    await new Promise((resume) => {
      setTimeout(resume, wait);
      addEventListener("online", resume, { once: true });
    });
  }
}

let shown = Promise.resolve();

/** Shows the cards played since the table on screen, then swaps `next` in. Calls take their turn. */
export function show(next) {
  shown = shown.then(async () => {
    const old = main();
    await showPlays(old, next, announce).catch(reportError);
    const hadFocus = old.contains(document.activeElement) || document.activeElement === document.body;
    const focused = hadFocus && document.activeElement.closest("a, button");
    old.replaceWith(next);
    document.title = next.dataset.title;
    if (old.className.split(" ")[0] !== next.className.split(" ")[0]) scrollTo(0, 0);
    document.dispatchEvent(new CustomEvent("swapped", { detail: { old, hadFocus, focused } }));
  });
  return shown;
}
