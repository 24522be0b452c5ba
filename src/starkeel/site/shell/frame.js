// Runs first in each page of the app, to keep the shell around it in step. It is no module, since
// those run later.
{
  const LAST_PAGE = "starkeel-last-page";
  const frame = window.frameElement;
  const tellShell = () => frame.dispatchEvent(new Event("moved"));

  // A reload makes a new frame. The page's unfinished work is in the history of the old one.
  const handOver = () => {
    const page = JSON.stringify({ address: location.href, state: history.state });
    withStorage(() => sessionStorage.setItem(LAST_PAGE, page));
  };
  const takeOver = () => {
    const page = JSON.parse(withStorage(() => sessionStorage.getItem(LAST_PAGE)) ?? null);
    if (page?.address === location.href) history.replaceState(page.state, "");
  };
  const withStorage = (step) => {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      return null;
    }
  };

  if (frame.hidden) takeOver();
  addEventListener("pagehide", handOver);
  document.addEventListener("visibilitychange", handOver);

  for (const method of ["pushState", "replaceState"]) {
    const change = history[method].bind(history);
    history[method] = (...given) => {
      change(...given);
      tellShell();
    };
  }
  addEventListener("hashchange", tellShell);
  addEventListener("popstate", tellShell);
  tellShell();

  // Browsers send a link that is marked as a download past the service worker. Without the mark,
  // the shell saves what the app sends as a file.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[download]");
    if (link?.protocol === location.protocol) link.removeAttribute("download");
  });
}
