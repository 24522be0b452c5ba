// On the static site: whether the browser will keep the workspace, and the reminder to back it up.

export function watchLasting() {
  document.addEventListener("click", async ({ target }) => {
    if (target.matches("#reminder [data-backup]")) target.closest("#reminder").hidden = true;
    if (!target.matches("[data-ask-lasting]")) return;
    const isLasting = await navigator.storage.persist();
    if (!isLasting) target.textContent = "It said no. Ask again";
    showLasting(isLasting);
  });
  if (document.querySelector("[data-if-lasting]")) navigator.storage.persisted().then(showLasting);
}

function showLasting(isLasting) {
  for (const notice of document.querySelectorAll("[data-if-lasting]")) {
    notice.hidden = notice.dataset.ifLasting !== String(isLasting);
  }
}
