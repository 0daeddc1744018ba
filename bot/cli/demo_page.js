
// Added to the simulator's script.
{
  // A board shrinks to the room that the window leaves beside or above its buttons.
  const BOARD = 520, HEADING = 40, BUTTONS = 200, SMALLEST = 0.55;
  const chat = document.getElementById("channel-timeline");
  new ResizeObserver(() => {
    const room = chat.clientHeight - (innerWidth < 860 ? BUTTONS : HEADING);
    chat.style.setProperty("--board-scale", Math.min(1, Math.max(SMALLEST, room / BOARD)));
  }).observe(chat);

  // The simulator does not follow a newest message that grows, as a challenge does into a board.
  let followed;
  setInterval(() => {
    const newest = chat.querySelector(".channel-message:last-child");
    if (!newest || !window.simcordPreview.ready) return;
    const seen = `${newest.dataset.messageId} ${newest.offsetHeight}`;
    if (seen !== followed) newest.scrollIntoView({ block: "end" });
    followed = seen;
  }, 200);

  // The simulator words a countdown once, from the time of its last refresh. Discord's run.
  const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const COUNTDOWN = /^in | ago$|^\D+$/;
  const words = new Intl.RelativeTimeFormat("en");
  setInterval(() => {
    for (const time of chat.querySelectorAll("time.discord-timestamp[datetime]")) {
      if (!COUNTDOWN.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? UNITS.at(-1);
      const text = words.format(Math.round(seconds / length), unit);
      time.ariaLive = "off";
      if (time.textContent !== text) time.textContent = text;
    }
  }, 200);
}
