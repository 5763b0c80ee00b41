// The keyboard, the menu, and reading the table on request.
import { announce, main } from "./swap.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const menu = document.querySelector(".menu");

function readTable() {
  const words = (part) => part.getAttribute("aria-label") ?? part.textContent.trim();
  const each = (selector, read) => [...main().querySelectorAll(selector)].map(read);
  const lines = [
    ...each(".side, .seat", (group) => [...group.children].map(words).filter(Boolean).join(", ")),
    ...each(".spades-state, .middle, .middle .played, .hand, .hand button, #prompt", words),
  ];
  announce(lines.join(". "));
}

document.addEventListener("keydown", (event) => {
  document.documentElement.dataset.keyboard = "";
  if (event.key === "Escape" && menu.open) {
    menu.open = false;
    menu.firstElementChild.focus();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || !event.target.closest(".table")) return;
  if (event.key.toLowerCase() === "t") return readTable();
  const buttons = [...(event.target.closest("[data-turn]")?.querySelectorAll("button") ?? [])];
  const from = buttons.indexOf(event.target);
  const step = STEPS[event.key];
  const to = { Home: 0, End: buttons.length - 1 }[event.key] ?? (from < 0 && step ? 0 : from + step);
  if (!buttons.length || Number.isNaN(to)) return;
  event.preventDefault();
  buttons[to]?.focus();
});

document.addEventListener("pointerdown", () => delete document.documentElement.dataset.keyboard);

document.addEventListener("click", (event) => {
  if (!menu.contains(event.target)) menu.open = false;
  if (event.target.closest("[data-read]")) readTable();
});
