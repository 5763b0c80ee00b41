// The player's own midnight: telling the server the zone, and counting down to the next deal.
import { main } from "./swap.js";

async function reportZone() {
  const form = document.getElementById("zone");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone || zone === form.dataset.zone) return;
  const body = new URLSearchParams(new FormData(form));
  body.set("zone", zone);
  const response = await fetch(form.action, { method: "POST", body });
  if (!response.ok) return;
  const { today } = await response.json();
  const shown = main().dataset.today;
  if (shown && (shown !== today || document.querySelector("[data-countdown]")) && !main().matches(".busy")) location.reload();
}

const deadlines = new WeakMap();

function countDown() {
  const clock = document.querySelector("[data-countdown]");
  if (!clock) return;
  if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + 1000 * clock.dataset.countdown);
  const left = Math.max(0, Math.ceil((deadlines.get(clock) - Date.now()) / 1000));
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  clock.textContent = `${Math.floor(left / 3600)}:${two((left / 60) % 60)}:${two(left % 60)}`;
  clock.parentElement.hidden = left === 0;
  clock.parentElement.nextElementSibling.hidden = left > 0;
}

// Until a report gets through, the site's own zone serves.
reportZone().catch(() => {});
setInterval(countDown, 1000);
document.addEventListener("swapped", countDown);
countDown();
