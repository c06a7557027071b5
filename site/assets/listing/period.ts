const hoursIn: Record<string, number> = { m: 1 / 60, h: 1, d: 24, w: 168 };

function hours(period: string): number {
  const [, count, unit] = /^(\d+)([mhdw])$/.exec(period) ?? [];
  return Number(count) * (hoursIn[unit ?? ""] ?? Number.NaN);
}

/**
 * A page has figures only for the periods that it offers, the shortest first. Any other
 * becomes the shortest that covers it, or none, so that the menu says what is filtered.
 */
export function offeredPeriod(asked: string, offered: string[]): string {
  return offered.includes(asked) ? asked : (offered.find((period) => hours(period) >= hours(asked)) ?? "");
}
