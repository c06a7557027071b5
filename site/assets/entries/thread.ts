import "./page";
import "../styles/thread.css";

/** Not every browser unfolds the replies that a link leads into. */
function revealTarget(): void {
  const target = document.getElementById(location.hash.slice(1));
  const run = target?.closest("details");
  if (!target || !run || run.open) return;
  run.open = true;
  target.scrollIntoView();
}

revealTarget();
addEventListener("hashchange", revealTarget);
