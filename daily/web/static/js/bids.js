// The side's and the table's totals, as they would be with the bid under the pointer or the focus.
function showTotals({ target }) {
  const picker = document.querySelector(".bids");
  const bid = Number((target.closest?.(".bids button") ?? picker?.querySelector(".lifted"))?.value) || 0;
  for (const total of picker?.querySelectorAll("[data-total]") ?? []) {
    total.textContent = Number(total.dataset.total) + bid;
    total.classList.toggle("with-bid", bid > 0);
  }
}

// Not for a finger: Safari takes a tap that changes the page on hover to be no click.
document.addEventListener("pointerover", (event) => event.pointerType === "mouse" && showTotals(event));
for (const type of ["focusin", "click"]) document.addEventListener(type, showTotals);
