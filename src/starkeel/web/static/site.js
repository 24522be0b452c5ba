// Every page is drawn by the server, and works without scripts. These make it quick, and keep
// unfinished work in the browser.
import { enterByLink } from "./scripts/sign-in.js";
import { listDrafts } from "./scripts/draft-list.js";
import { showKept } from "./scripts/visitor-saves.js";
import { watchLasting } from "./scripts/persistence.js";
import { watchLiveForm } from "./scripts/live-form.js";
import { showLocalTimes } from "./scripts/local-time.js";
import { watchNews } from "./scripts/news.js";
import { resumeDraft } from "./scripts/resume.js";
import { revealError, watchSearch } from "./scripts/view.js";
import { watchWidgets } from "./scripts/widgets.js";

// A page that Back brings out of the browser's memory may no longer be true.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

showLocalTimes();
watchWidgets();
watchSearch();
watchLiveForm();
watchNews();
enterByLink();
showKept();
resumeDraft();
listDrafts();
watchLasting();
revealError();
