// Names for the days of a thread's life: dates for a real thread, and ages for an invented one.

import { daysOf, type Scene, threadOf } from "./scene";

const dayMilliseconds = 86400e3;
const monthDays = 365 / 12;

const format = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });
const asDate = format({ day: "numeric", month: "short", year: "numeric" });
const asMonth = format({ month: "short", year: "numeric" });

function dateOf(scene: Scene, day: number): number | undefined {
  const thread = threadOf(scene);
  // A thread's age is rounded up, so its last day ends early.
  return thread && Math.min(Date.parse(thread.opened) + day * dayMilliseconds, Date.parse(thread.asOf));
}

export function nameDay(scene: Scene, day: number): string {
  const date = dateOf(scene, day);
  return `day ${day.toLocaleString("en")}${date === undefined ? "" : `, about ${asDate.format(date)}`}`;
}

/** Labels a share of the axis. */
export function nameTick(scene: Scene, x: number): string {
  const days = daysOf(scene);
  const date = dateOf(scene, x * days);
  if (date !== undefined) return (days < 180 ? asDate : asMonth).format(date);
  return x === 0 ? "opened" : `${Math.round((x * days) / monthDays)} months`;
}
