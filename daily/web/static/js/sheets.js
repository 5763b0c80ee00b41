// Help and the tricks so far, over the table. Where there are no dialogs they are pages, as without the script.
import { fetchMain, main } from "./swap.js";

let opening = false;

async function open(link) {
  opening = true;
  const sheet = await fetchMain(link.href);
  opening = false;
  if (!sheet.matches(".table-sheet")) return location.assign(link.href);
  // Outside <main>, so that it outlasts the turns that arrive meanwhile.
  const dialog = document.createElement("dialog");
  const inside = document.createElement("div");
  dialog.className = "over-table";
  dialog.setAttribute("aria-labelledby", "sheet-title");
  inside.className = sheet.className;
  inside.append(...sheet.children);
  dialog.append(inside);
  dialog.addEventListener("click", (event) => {
    if (event.target !== dialog && !event.target.closest("[data-close]")) return;
    event.preventDefault();
    dialog.close();
  });
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (!link.isConnected) (main().querySelector(`.${link.className}`) ?? main()).focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sheet]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey || !document.createElement("dialog").showModal) return;
  event.preventDefault();
  if (!opening) open(link);
});
