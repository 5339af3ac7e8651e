import type { Case, CaseGame, CraneTrace, CrushOptions, CrushTrace, Study } from "../tilefall";
import type { Background } from "../ui/background";
import { button, byId, counted, grouped, input, make, messageOf, select, tell } from "../ui/dom";
import { type Link, linkTo, setLink, type View } from "../ui/link";
import { reducedMotion } from "../ui/motion";
import { craneFilm } from "./crane-film";
import { crushFilm } from "./crush-film";
import { examples } from "./examples";
import { hideFault, showFault } from "./fault";
import { Player } from "./player";

// Browsers refuse much longer addresses.
const longestLink = 500_000;
const typingPause = 150;
const planSeconds = 3;

const firstExample = (game: CaseGame) => Object.values(examples[game])[0] ?? "";

interface Original {
  text: string;
  number: string;
}

/** Paste a case, and see its answer and its steps. */
export class Watch implements View {
  private readonly source = byId<HTMLTextAreaElement>("source");
  private readonly player = new Player();
  private readonly texts = { crush: firstExample("crush"), crane: firstExample("crane") };
  private game: CaseGame = "crush";
  private shown?: Case;
  // The person's own case, while the box holds an example, or moves that were played or solved.
  private readonly originals: Partial<Record<CaseGame, Original>> = {};
  // Moves that are in the text but not yet in the film, for a quick next click to build on.
  private awaited?: number[];
  private timer = 0;

  constructor(private readonly background: Background) {
    for (const game of ["crush", "crane"] as const) {
      input(`game-${game}`).onchange = () => this.setCase(game, this.texts[game]);
    }
    this.source.oninput = () => {
      this.keepOriginal(undefined);
      this.close();
      this.shown = undefined;
      this.timer = window.setTimeout(() => this.study(), typingPause);
    };
    for (const id of ["case-number", "min-run", "lines"]) byId(id).onchange = () => this.study();
    button("solve").onclick = () => this.solve();
    button("start-over").onclick = () => this.setMoves([], 0);
    button("restore").onclick = () => {
      const { text, number } = this.original;
      this.keepOriginal(undefined);
      this.setCase(this.game, text, number);
    };
    button("copy-answer").onclick = () => copy("copy-answer", byId("answer").textContent ?? "");
    button("copy-link").onclick = () => copy("copy-link", location.href);
  }

  open(link: Link): void {
    const game = link.has("crane") ? "crane" : "crush";
    input("min-run").value = link.get("min-run") ?? "3";
    select("lines").value = link.get("lines") ?? "both";
    const text = link.get(game) || this.texts[game];
    if (text !== this.texts[game]) delete this.originals[game];
    this.setCase(game, text, link.get("case"));
  }

  close(): void {
    clearTimeout(this.timer);
    this.awaited = undefined;
    this.background.cancel();
    this.player.pause();
    this.texts[this.game] = this.source.value || this.texts[this.game];
  }

  private setCase(game: CaseGame, text: string, number = "1"): void {
    this.game = game;
    this.source.value = text;
    this.shown = undefined;
    byId("answer").textContent = "";
    this.keepOriginal(this.originals[game]);
    input("case-number").value = number;
    input(`game-${game}`).checked = true;
    byId("watch").dataset.game = game;
    byId("examples").replaceChildren(
      ...Object.entries(examples[game]).map(([name, example]) =>
        make("button", { className: "chip", onclick: () => this.showExample(example) }, name),
      ),
    );
    this.study();
  }

  private showExample(example: string): void {
    const { original } = this;
    const replaceable = ["", ...Object.values(examples[this.game])].includes(original.text);
    this.keepOriginal(replaceable ? undefined : original);
    this.setCase(this.game, example);
  }

  private get original(): Original {
    const inBox = { text: this.source.value, number: input("case-number").value };
    return this.originals[this.game] ?? inBox;
  }

  private keepOriginal(original: Original | undefined): void {
    this.originals[this.game] = original;
    button("restore").hidden = !original;
  }

  private crushOptions(): CrushOptions {
    if (this.game === "crane") return {};
    const lines = select("lines").value as CrushOptions["lines"];
    return { minRun: Number(input("min-run").value), lines };
  }

  private updateLink(index: number, { minRun, lines }: CrushOptions): void {
    const hash = linkTo({
      [this.game]: this.source.value.slice(0, longestLink),
      case: index > 0 ? index + 1 : undefined,
      "min-run": minRun === 3 ? undefined : minRun,
      lines: lines === "both" ? undefined : lines,
    });
    button("copy-link").disabled = hash.length > longestLink;
    setLink(byId("watch-tab"), hash.length > longestLink ? `#${this.game}` : hash);
  }

  /** Plays the film from its start, or only the step after `from`. */
  private async study(from?: number): Promise<void> {
    this.close();
    button("solve").ariaBusy = null;
    const index = Math.max(Math.trunc(Number(input("case-number").value)) - 1, 0);
    const options = { index, ...this.crushOptions() };
    this.updateLink(index, options);
    try {
      const study = await this.background.run("study", this.game, this.source.value, options);
      hideFault(this.source);
      this.show(study, index, from);
    } catch (error) {
      showFault(error, this.source);
      this.shown = undefined;
      this.showResult("", "", "The picture returns once the case can be read.");
    }
  }

  private show(study: Study<CrushTrace | CraneTrace>, index: number, from?: number): void {
    const { start, trace, count, answer = "" } = study;
    const size = `${grouped(study.rows)} × ${grouped(study.cols)}`;
    this.shown = start;
    this.awaited = undefined;
    byId("cases").hidden = count === 1;
    byId("case-count").textContent = grouped(count);
    Object.assign(input("case-number"), { max: count, value: Math.min(index + 1, count) });
    if (!start || !trace) {
      this.showResult(answer, size, "This case is too large to animate.");
      return;
    }

    if ("rounds" in trace) {
      const work = `${counted(trace.crushed, "tile")} crushed in ${counted(trace.rounds, "round")}`;
      this.showResult(answer, `${size} · ${work}`);
      this.player.load(crushFilm(start.board, trace));
    } else {
      const work = `${counted(trace.burst, "doll")} burst in ${counted(trace.steps.length, "move")}`;
      this.showResult(answer, `${size} · ${answer ? work : "no moves yet: click a column"}`);
      this.showColumns(study.cols);
      this.player.load(craneFilm(start.board, trace), from);
    }
    if (from !== undefined) this.player.stepOn();
    else if (!reducedMotion()) this.player.play();
  }

  private showResult(answer: string, summary: string, whyNoFilm = ""): void {
    byId("answer").textContent = answer;
    byId("summary").textContent = summary;
    byId("theatre").hidden = whyNoFilm !== "";
    button("copy-answer").disabled = answer === "";
    button("solve").disabled = button("start-over").disabled = whyNoFilm !== "";
    tell("no-film", whyNoFilm);
    tell("plan");
  }

  private showColumns(count: number): void {
    const columns = byId("columns");
    if (columns.childElementCount === count) return;
    columns.style.setProperty("--count", String(count));
    columns.replaceChildren(
      ...Array.from({ length: count }, (_, index) => {
        const onclick = () => {
          const made = this.awaited ?? this.shown?.moves.slice(0, this.player.begun) ?? [];
          this.setMoves([...made, index + 1], made.length);
        };
        const label = count <= 30 ? String(index + 1) : "";
        return make("button", { ariaLabel: `Take from column ${index + 1}`, onclick }, label);
      }),
    );
  }

  private async setMoves(moves: number[], from?: number): Promise<void> {
    if (!this.shown) return;
    this.keepOriginal(this.original);
    const rows = this.shown.board.map((row) => JSON.stringify(row)).join(",\n         ");
    const list = moves.length > 0 ? `moves = ${JSON.stringify(moves)}\n` : "";
    this.source.value = `board = [${rows}]\n${list}`;
    const studied = this.study(from);
    this.awaited = moves;
    await studied;
  }

  private async solve(): Promise<void> {
    if (!this.shown) return;
    button("solve").ariaBusy = "true";
    tell("plan", "Searching…");
    try {
      const options = { seconds: planSeconds };
      const plan = await this.background.run("bestCranePlan", this.shown.board, options);
      await this.setMoves(plan.moves);
      const proof = plan.optimal
        ? "No plan does better."
        : `It is the best found in ${planSeconds} seconds; none bursts more than ${plan.upper_bound}.`;
      tell("plan", `This plan bursts ${counted(plan.burst, "doll")}. ${proof}`);
    } catch (error) {
      tell("plan", messageOf(error));
    }
    button("solve").ariaBusy = null;
  }
}

async function copy(id: string, text: string): Promise<void> {
  const { dataset } = byId(id);
  try {
    await navigator.clipboard.writeText(text);
    dataset.note = "Copied";
  } catch {
    dataset.note = "The browser refused";
  }
  setTimeout(() => delete dataset.note, 1500);
}
