// A secret link carries its token after the #, which a browser does not send. This posts it.

export function enterByLink() {
  const door = document.querySelector("[data-door]");
  if (!door) return;
  const enter = () => {
    if (!location.hash) return;
    door.elements.token.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    door.submit();
  };
  addEventListener("hashchange", enter);
  enter();
}
