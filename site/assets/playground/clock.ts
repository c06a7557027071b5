/** The simulated room's clock, in seconds since the message was posted. */
export class Clock {
  private postedAt = performance.now();

  /** It stops at limit, so that someone who is still reading keeps time to click. */
  read(limit = Number.POSITIVE_INFINITY): number {
    const seconds = (performance.now() - this.postedAt) / 1000;
    if (seconds > limit) this.set(limit);
    return Math.min(seconds, limit);
  }

  set(seconds: number): void {
    this.postedAt = performance.now() - 1000 * seconds;
  }
}
