import { element } from "../lib/dom";
import { percent } from "./axis";
import { isBrowsersKey, onDrag } from "./gestures";

const handleWidth = 22;
const keySteps: Record<string, number> = {
  ArrowLeft: -0.02,
  ArrowRight: 0.02,
  PageDown: -0.1,
  PageUp: 0.1,
  Home: -1,
  End: 1,
};

const keyTurns: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export interface Editor {
  /** Called at the start of each drag or press of a key, which undo takes back as one step. */
  begin(): void;
  /** Takes a share of the width, which may lie beyond either end. */
  move(index: number, x: number): void;
  remove(index: number): void;
}

export interface Mark {
  /** A share of the width. */
  x: number;
  glyph: string;
  faint: boolean;
  label: string;
  /** Its place in the axis's own unit, the end of the axis, and the place in words. */
  value: number;
  most: number;
  text: string;
}

/** Lanes stack upwards from a base, in pixels. */
export interface Lanes {
  base: number;
  count: number;
  step: number;
}

/** Glyphs along a time axis. With an editor, they can be moved by pointer and keyboard, and are one stop for Tab. */
export class Handles {
  // Handles outlive a redraw, so that focus and a drag in progress do too.
  private readonly handles: HTMLElement[] = [];
  private marks: Mark[] = [];
  /** The one that Tab reaches. */
  private chosen = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly lanes: Lanes,
    private readonly editor?: Editor,
  ) {}

  draw(marks: Mark[]): void {
    this.marks = marks;
    for (const handle of this.handles.splice(marks.length)) handle.remove();
    while (this.handles.length < marks.length) this.add();
    this.choose(this.chosen);

    const spacing = handleWidth / Math.max(this.root.clientWidth, 200);
    const laneEnds = new Array<number>(this.lanes.count).fill(0);
    for (const [index, mark] of this.inOrder()) {
      const handle = this.handles[index];
      if (!handle) continue;
      const free = laneEnds.findIndex((end) => end <= mark.x);
      const lane = free >= 0 ? free : laneEnds.indexOf(Math.min(...laneEnds));
      laneEnds[lane] = mark.x + spacing;
      if (handle.textContent !== mark.glyph) handle.textContent = mark.glyph;
      handle.style.left = percent(mark.x);
      handle.style.top = `${this.lanes.base - lane * this.lanes.step}px`;
      handle.classList.toggle("tail", mark.faint);
      if (!this.editor) continue;
      handle.ariaLabel = mark.label;
      handle.ariaValueMax = String(Math.max(mark.most, mark.value));
      handle.ariaValueNow = String(mark.value);
      handle.ariaValueText = mark.text;
      handle.title = mark.text;
    }
  }

  /** Returns where a pointer is, as a share of the width. */
  placeOf({ clientX }: MouseEvent): number {
    const box = this.root.getBoundingClientRect();
    return (clientX - box.left) / box.width;
  }

  private inOrder(): [number, Mark][] {
    return [...this.marks.entries()].sort((a, b) => a[1].x - b[1].x);
  }

  private choose(index: number): void {
    if (!this.editor) return;
    this.chosen = Math.max(Math.min(index, this.handles.length - 1), 0);
    for (const [i, handle] of this.handles.entries()) handle.tabIndex = i === this.chosen ? 0 : -1;
  }

  private add(): void {
    const index = this.handles.length;
    const handle = element("span", { class: "handle" });
    this.handles.push(handle);
    this.root.append(handle);
    if (!this.editor) return;
    handle.role = "slider";
    handle.addEventListener("focus", () => this.choose(index));
    this.followPointer(handle, index, this.editor);
    this.followKeys(handle, index, this.editor);
  }

  private followPointer(handle: HTMLElement, index: number, editor: Editor): void {
    let from = 0;
    onDrag(handle, {
      begin: () => {
        from = this.marks[index]?.x ?? 0;
        editor.begin();
      },
      move: (x, pressedAt) => editor.move(index, from + (x - pressedAt) / this.root.clientWidth),
    });
  }

  private followKeys(handle: HTMLElement, index: number, editor: Editor): void {
    handle.addEventListener("keydown", (event) => {
      const [step, turn] = [keySteps[event.key], keyTurns[event.key]];
      const removes = event.key === "Delete" || event.key === "Backspace";
      if (isBrowsersKey(event) || !(step || turn || removes)) return;
      event.preventDefault();
      if (turn) {
        const order = this.inOrder().map(([i]) => i);
        this.handles[order[order.indexOf(index) + turn] ?? index]?.focus();
        return;
      }
      if (!event.repeat) editor.begin();
      if (step) {
        editor.move(index, (this.marks[index]?.x ?? 0) + step);
        return;
      }
      editor.remove(index);
      (this.handles[this.chosen] ?? this.root).focus();
    });
  }
}
