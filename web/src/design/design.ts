import { drawSquares } from "../art/pieces";
import { icon } from "../art/sprites";
import type { BuiltinLevel, LevelFile, Position } from "../tilefall";
import type { Background } from "../ui/background";
import { CellGrid } from "../ui/cell-grid";
import { button, byId, commitField, input, make, messageOf, select, tell } from "../ui/dom";
import type { View } from "../ui/link";
import { type Brush, brushes, paint } from "./brushes";
import type { Draft } from "./draft";
import { drawHeat } from "./heat";
import { Playtester } from "./playtester";
import { Settings } from "./settings";

// Enough of a file for the engine to refuse it as too large.
const mostBytesRead = 2 << 20;

const blankLevel: LevelFile = {
  colors: 5,
  moves: 20,
  board: Array(8).fill("........"),
  goals: [{ type: "collect", color: 1, count: 40 }],
};

/** Paint a level, and see how hard it is. */
export class Design implements View {
  private readonly settings = new Settings((change, amend) => this.edit(change, amend));
  private readonly playtester: Playtester;
  private readonly grid = new CellGrid(byId("design-board"), "Level", {
    press: (at) => {
      this.stroking = false;
      this.paint(at);
    },
    drag: (at) => this.paint(at),
  });
  private readonly swatches = new Map<Brush, HTMLInputElement>();
  // Whether this stroke has changed the level yet. A stroke is one step of undo.
  private stroking = false;

  constructor(
    private readonly draft: Draft,
    background: Background,
    levels: BuiltinLevel[],
  ) {
    this.playtester = new Playtester(background, draft);
    this.playtester.onreport = input("heat").onchange = () => this.draw();
    draft.onchange = () => byId("design").hidden || this.open();
    this.makePalette();

    const template = select("template");
    template.append(
      make("option", { value: JSON.stringify(blankLevel) }, "A blank board"),
      ...levels.map(({ name, text }) => make("option", { value: text }, name)),
    );
    template.onchange = () => {
      draft.replace(template.value);
      template.value = "";
    };
    button("undo").onclick = () => draft.undo();
    button("redo").onclick = () => draft.redo();
    button("export").onclick = () => this.export();
    button("import").onclick = () => input("file").click();
    input("file").onchange = () => this.import(input("file").files?.[0]);
    document.ondragover = document.ondrop = (event) => {
      if (byId("design").hidden || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") this.import(event.dataTransfer.files[0]);
    };
    addEventListener("beforeunload", () => void commitField());
    document.addEventListener("keydown", (event) => this.shortcut(event));
  }

  open(): void {
    const { level, inspection, saved, canUndo, canRedo } = this.draft;
    const { squares, labels, error, findings } = inspection;
    this.settings.show(level);
    this.grid.describe(squares, labels);
    const place = /row (\d+), column (\d+)/.exec(error ?? "");
    const faulty: Position[] = place ? [[Number(place[1]), Number(place[2])]] : [];
    this.grid.mark("faulty", [...faulty, ...findings.flatMap(({ cells }) => cells)]);
    for (const [{ color = 0 }, radio] of this.swatches) radio.disabled = color > level.colors;
    button("undo").ariaDisabled = String(!canUndo);
    button("redo").ariaDisabled = String(!canRedo);
    tell("level-fault", error);
    tell("findings", findings.map(({ message }) => message).join("\n"));
    tell("file-fault", saved ? "" : "This browser cannot keep your work. Export it before you go.");
    this.playtester.restart();
  }

  close(): void {
    this.playtester.stop();
  }

  private edit(change: (level: LevelFile) => void, amend?: boolean): boolean {
    try {
      if (this.draft.edit(change, amend)) return true;
    } catch (error) {
      this.refuse(error);
    }
    // A field may hold what was refused.
    this.settings.show(this.draft.level);
    return false;
  }

  private refuse(error: unknown): void {
    tell("file-fault", messageOf(error));
    byId("file-fault").scrollIntoView({ block: "nearest" });
  }

  private paint(at: Position): void {
    const [brush] = [...this.swatches].find(([, radio]) => radio.checked && !radio.disabled) ?? [];
    if (brush && this.edit((level) => paint(level, brush, at), this.stroking)) this.stroking = true;
  }

  private makePalette(): void {
    for (const [group, members] of Object.entries(brushes)) {
      const labels = members.map((brush) => {
        const radio = make("input", { type: "radio", name: "brush", ariaLabel: brush.name });
        radio.onchange = () => tell("brush-name", brush.name);
        this.swatches.set(brush, radio);
        return make("label", { title: brush.name }, radio, icon(brush.sprite));
      });
      byId("palette").append(make("div", { role: "group", ariaLabel: group }, ...labels));
    }
    [...this.swatches].find(([{ name }]) => name.startsWith("Jelly"))?.[1].click();
  }

  private draw(): void {
    const { squares } = this.draft.inspection;
    const report = input("heat").checked ? this.playtester.report : undefined;
    this.grid.stage.draw((pen) => {
      drawSquares(pen, squares);
      if (report) drawHeat(pen, squares, report);
    });
  }

  private shortcut(event: KeyboardEvent): void {
    const elsewhere = byId("design").hidden || event.target === input("name");
    if (elsewhere || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key !== "y" && key !== "z") return;
    event.preventDefault();
    commitField()?.focus();
    if (key === "y" || event.shiftKey) this.draft.redo();
    else this.draft.undo();
  }

  private async import(file?: File): Promise<void> {
    if (!file) return;
    try {
      const bytes = new Uint8Array(await file.slice(0, mostBytesRead).arrayBuffer());
      tell("file-fault");
      this.draft.replace(bytes, file.name);
    } catch (error) {
      this.refuse(error);
    }
    input("file").value = "";
  }

  private export(): void {
    const words = this.draft.level.name?.toLowerCase().match(/[\p{L}\p{N}]+/gu);
    const href = URL.createObjectURL(new Blob([this.draft.text], { type: "application/json" }));
    make("a", { href, download: `${words?.join("-") ?? "level"}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
