import { find } from "../lib/dom";

/** What a history needs of the stage whose scenes it keeps. */
interface Keeper<Scene> {
  current(): Scene;
  restore(scene: Scene): void;
  encode(scene: Scene): Record<string, string>;
}

/** Undo and redo for one scene, by its buttons and by the usual keys. */
export class History<Scene> {
  private readonly past: Scene[] = [];
  private readonly future: Scene[] = [];
  /** The scene at the start of a step that has not yet changed anything. */
  private start?: Scene;

  private readonly undoButton: HTMLButtonElement;
  private readonly redoButton: HTMLButtonElement;

  constructor(
    root: HTMLElement,
    private readonly keeper: Keeper<Scene>,
  ) {
    this.undoButton = find(".undo", root);
    this.redoButton = find(".redo", root);
    this.undoButton.addEventListener("click", () => this.travel(this.past, this.future));
    this.redoButton.addEventListener("click", () => this.travel(this.future, this.past));
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const isOurs =
        (event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || (key === "y" && event.ctrlKey));
      if (!isOurs || root.hidden || event.target instanceof HTMLTextAreaElement) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? this.redoButton : this.undoButton).click();
    });
  }

  /** Starts a step, which takes in every change until the next one starts. */
  begin(): void {
    this.start = this.keeper.current();
  }

  /** Is called after each change. A step that changes nothing is not kept. */
  note(): void {
    const text = (scene: Scene) => JSON.stringify(this.keeper.encode(scene));
    if (this.start && text(this.start) !== text(this.keeper.current())) {
      this.past.push(this.start);
      this.future.length = 0;
      this.start = undefined;
    }
    this.undoButton.disabled = this.past.length === 0;
    this.redoButton.disabled = this.future.length === 0;
  }

  private travel(from: Scene[], to: Scene[]): void {
    const scene = from.pop();
    if (!scene) return;
    this.start = undefined;
    to.push(this.keeper.current());
    this.keeper.restore(scene);
  }
}
