import type { Engine, Inspection, LevelFile } from "../tilefall";
import { recall, remember } from "../ui/storage";

const undoDepth = 100;

// The texts are level files, which carry their own version.
interface Stored {
  version: 1;
  texts: string[];
  at: number;
}

/** The level being designed, with its undo history. Both outlast a reload. */
export class Draft {
  /** Whether the browser kept the last change. */
  saved = true;
  onchange = () => {};
  inspection: Inspection;
  private texts: string[];
  private at = 0;
  // Only an edit can be joined: not an import, nor a step that undo or another tab led to.
  private lastEdit?: Inspection;

  constructor(
    private readonly engine: Engine,
    first: string,
  ) {
    this.inspection = engine.inspect(first);
    this.texts = [this.inspection.text];
    this.restore();
    // Otherwise the next edit here would overwrite what another tab has made.
    addEventListener("storage", () => this.restore());
  }

  get text(): string {
    return this.inspection.text;
  }

  get level(): LevelFile {
    return JSON.parse(this.text);
  }

  get canUndo(): boolean {
    return this.at > 0;
  }

  get canRedo(): boolean {
    return this.at < this.texts.length - 1;
  }

  /** With `amend`, the change joins the last one as a single step of undo. */
  edit(change: (level: LevelFile) => void, amend = false): boolean {
    const { level } = this;
    change(level);
    const joins = amend && this.inspection === this.lastEdit;
    const changed = this.accept(this.engine.inspect(level), joins);
    if (changed) this.lastEdit = this.inspection;
    return changed;
  }

  /** Throws, and changes nothing, if this is not a level file. */
  replace(file: string | Uint8Array, name?: string): void {
    this.accept(this.engine.inspect(file, name), false);
  }

  undo(): void {
    if (this.canUndo) this.goTo(this.at - 1);
  }

  redo(): void {
    if (this.canRedo) this.goTo(this.at + 1);
  }

  /** Returns whether anything changed. */
  private accept({ text }: Inspection, amend: boolean): boolean {
    if (text === this.text) return false;
    this.texts = [...this.texts.slice(0, amend ? this.at : this.at + 1), text].slice(
      -undoDepth - 1,
    );
    this.goTo(this.texts.length - 1);
    return true;
  }

  private goTo(at: number): void {
    this.inspection = this.engine.inspect(this.texts[at] ?? "");
    this.at = at;
    const stored: Stored = { version: 1, texts: this.texts, at };
    this.saved = remember("draft", JSON.stringify(stored));
    this.onchange();
  }

  private restore(): void {
    const json = recall("draft");
    if (json === null) return;
    try {
      const { texts, at }: Stored = JSON.parse(json);
      this.inspection = this.engine.inspect(texts[at] ?? "");
      this.texts = texts;
      this.at = at;
    } catch {
      // Set aside, since the next edit takes its place.
      remember("unreadable-draft", json);
      return;
    }
    this.onchange();
  }
}
