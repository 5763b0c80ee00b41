// The share sheet where there is one, then the clipboard, then the text itself. It never claims a copy that failed.
document.addEventListener("click", async (event) => {
  const box = event.target.closest("[data-share]")?.closest(".share");
  if (!box) return;
  const field = box.querySelector("textarea");
  const status = box.querySelector("[role=status]");
  try {
    return await navigator.share({ text: field.value });
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = box.dataset.copied;
  } catch {
    box.classList.add("by-hand");
    status.textContent = box.dataset.byHand;
    field.focus();
    field.setSelectionRange(0, field.value.length);
  }
});
