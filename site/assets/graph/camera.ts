// Pan and zoom, by pointer, wheel and keyboard.

import type { Box } from "./layout";
import type { Point } from "./model";

const leastScale = 0.05;
const greatestScale = 80;
const flightMillis = 320;
const dragThreshold = 4;
const keyStep = 60;

export class Camera {
  /** The point of the graph in the middle of the window, and the pixels to one unit. */
  x = 0;
  y = 0;
  scale = 1;
  width = 1;
  height = 1;
  /** The last press was a drag, so its click chooses nothing. */
  dragged = false;

  private frame = 0;
  private readonly surface: SVGSVGElement;
  private readonly draw: () => void;

  constructor(surface: SVGSVGElement, draw: () => void) {
    this.surface = surface;
    this.draw = draw;
    this.followPointers();
    this.followWheelAndKeys();
  }

  toScreen({ x, y }: Point): Point {
    return { x: (x - this.x) * this.scale + this.width / 2, y: (y - this.y) * this.scale + this.height / 2 };
  }

  toGraph({ x, y }: Point): Point {
    return { x: (x - this.width / 2) / this.scale + this.x, y: (y - this.height / 2) / this.scale + this.y };
  }

  pointOf(event: MouseEvent): Point {
    const { left, top } = this.surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  fit(box: Box, animate = true): void {
    this.moveTo(box, Math.min(this.width / box.width, this.height / box.height), animate);
  }

  moveTo({ x, y }: Point, wanted: number, animate = true): void {
    const [from, scale] = [{ x: this.x, y: this.y, scale: this.scale }, clamp(wanted)];
    const started = performance.now();
    const atOnce = !animate || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      const done = atOnce ? 1 : Math.min((performance.now() - started) / flightMillis, 1);
      const eased = 1 - (1 - done) ** 3;
      // Blending the window's size, not the scale, keeps the target on a straight course.
      this.scale = 1 / ((1 - eased) / from.scale + eased / scale);
      this.x = from.x + (x - from.x) * eased;
      this.y = from.y + (y - from.y) * eased;
      this.draw();
      if (done < 1) this.frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.frame);
    step();
  }

  zoom(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const fixed = this.toGraph(about);
    this.scale = clamp(this.scale * factor);
    const drifted = this.toScreen(fixed);
    this.pan(about.x - drifted.x, about.y - drifted.y);
  }

  private pan(dx: number, dy: number): void {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(this.draw);
  }

  private followPointers(): void {
    const pressed = new Map<number, Point>();
    this.surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pressed.set(event.pointerId, this.pointOf(event));
      this.dragged = pressed.size > 1;
    });
    this.surface.addEventListener("pointermove", (event) => {
      const [before, now] = [pressed.get(event.pointerId), this.pointOf(event)];
      if (!before || (!this.dragged && distance(before, now) < dragThreshold)) return;
      // Capturing any sooner would take a plain click from what it landed on.
      this.surface.setPointerCapture(event.pointerId);
      this.dragged = true;
      pressed.set(event.pointerId, now);
      this.pan((now.x - before.x) / pressed.size, (now.y - before.y) / pressed.size);
      const other = [...pressed.values()].find((point) => point !== now);
      if (other) {
        const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
        this.zoom(Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1), middle);
      }
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, (event) => pressed.delete(event.pointerId));
    }
  }

  private followWheelAndKeys(): void {
    const onWheel = (event: WheelEvent) => {
      // Until the graph is chosen, the wheel scrolls the page. A trackpad's pinch sets ctrlKey.
      if (!event.ctrlKey && document.activeElement !== this.surface) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 20) * (event.ctrlKey ? 4 : 1);
      this.zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 400), this.pointOf(event));
    };
    this.surface.addEventListener("wheel", onWheel, { passive: false });
    const keys: Record<string, () => void> = {
      ArrowLeft: () => this.pan(keyStep, 0),
      ArrowRight: () => this.pan(-keyStep, 0),
      ArrowUp: () => this.pan(0, keyStep),
      ArrowDown: () => this.pan(0, -keyStep),
      "+": () => this.zoom(1.4),
      "=": () => this.zoom(1.4),
      "-": () => this.zoom(1 / 1.4),
    };
    this.surface.addEventListener("keydown", (event) => {
      const action = keys[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
  }
}

function clamp(scale: number): number {
  return Math.max(leastScale, Math.min(scale, greatestScale));
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Returns the point that lies a given length from one point, on the way to another. */
export function towards(from: Point, to: Point, length: number): Point {
  const share = length / Math.max(distance(from, to), length, 1e-9);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
