// Times in the reader's own time zone, both those that are shown and those that are entered.

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const clock = new Intl.DateTimeFormat("en-GB", {
  weekday: "long",
  day: "numeric",
  month: "long",
  hour: "numeric",
  minute: "2-digit",
  hour12: new Intl.DateTimeFormat([], { hour: "numeric" }).resolvedOptions().hour12,
  timeZoneName: "short",
});
const relative = new Intl.RelativeTimeFormat("en");

function fromNow(moment) {
  const wait = moment - Date.now();
  if (wait < MINUTE) return "any moment now";
  if (wait < 2 * HOUR) return relative.format(Math.round(wait / MINUTE), "minute");
  if (wait < 2 * DAY) return relative.format(Math.round(wait / HOUR), "hour");
  return relative.format(Math.round(wait / DAY), "day");
}

// It draws in a shadow tree, which the merging of a fresh page leaves alone.
class LocalTime extends HTMLElement {
  static observedAttributes = ["datetime", "brief"];
  #shown = this.attachShadow({ mode: "open" });
  #timer;

  connectedCallback() {
    this.#timer = setInterval(() => this.#draw(), MINUTE / 4);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    this.#draw();
  }

  #draw() {
    const moment = new Date(this.getAttribute("datetime"));
    const whole = `${clock.format(moment)} (${fromNow(moment)})`;
    this.#shown.textContent = this.hasAttribute("brief") ? fromNow(moment) : whole;
  }
}

// The offset from UTC at that moment, such as "+05:30".
function zoneAt(moment) {
  const minutes = -moment.getTimezoneOffset();
  const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");
  const sign = minutes < 0 ? "-" : "+";
  return `${sign}${twoDigits(Math.abs(minutes) / 60)}:${twoDigits(Math.abs(minutes) % 60)}`;
}

export function showLocalTimes() {
  customElements.define("local-time", LocalTime);
  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-zoned]")) return;
    target.form.elements.zone.value = target.value ? zoneAt(new Date(target.value)) : "";
  });
}
