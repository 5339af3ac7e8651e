import { drawSquares, goalLook } from "../art/pieces";
import type { Bot, BuiltinLevel, Engine, Game, Position, Swap } from "../tilefall";
import { applyEvent } from "../tilefall";
import { CellGrid } from "../ui/cell-grid";
import { button, byId, counted, grouped, make, messageOf, select, tell } from "../ui/dom";
import { type Link, linkTo, setLink, type View } from "../ui/link";
import { animate, reducedMotion } from "../ui/motion";
import { beatsOf, drawBeat, duration } from "./beats";
import { Scoreboard } from "./scoreboard";

const botPause = 350;
// More would hold the page up, and take minutes to watch.
const mostEventsShown = 10_000;
const advice = "Swap two neighbours to line up three or more.";

const apart = (a: Position, b: Position) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
const cellsOf = ([a, b, c, d]: Swap): Position[] => [
  [a, b],
  [c, d],
];

/** Play a shipped level, or the one being designed. */
export class Play implements View {
  private readonly levels: BuiltinLevel[];
  private readonly scoreboard = new Scoreboard();
  private readonly grid = new CellGrid(byId("play-board"), "Board", {
    press: (at) => this.press(at),
    drag: (at) => this.held && this.trySwap(this.held, at),
    arrow: (at) => this.held && this.trySwap(this.held, at),
  });
  private game?: Game;
  private earlier: Game[] = [];
  private held?: Position;
  // Stops the animation or the bot that is under way.
  private action = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly draft: () => string,
  ) {
    this.levels = engine.levels();
    for (const [index, { id, name, puzzle }] of this.levels.entries()) {
      const text = puzzle ? name : `${index + 1}. ${name}`;
      byId(puzzle ? "puzzle-options" : "pack-options").append(make("option", { value: id }, text));
    }
    select("level").onchange = () => this.start(select("level").value, 1);
    button("new-deal").onclick = button("again").onclick = () =>
      this.start(select("level").value, Math.floor(Math.random() * 1e6));
    button("next-level").onclick = () => this.start(this.nextLevel() ?? "", 1);
    button("hint").onclick = () => this.hint();
    button("undo-move").onclick = () => this.undo();
    button("bot").onclick = () =>
      button("bot").ariaPressed === "true" ? this.rest() : this.watchBot();
    document.addEventListener("keydown", (event) => {
      const typing = event.target instanceof HTMLSelectElement;
      if (byId("play").hidden || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toLowerCase() === "h") this.hint();
      if (event.key.toLowerCase() === "u") this.undo();
      if (event.key === "Escape") this.rest();
    });
  }

  open(link: Link): void {
    const bot = [...select("play-bot").options].find(({ value }) => value === link.get("bot"));
    // A link that names a bot is to a game of its own, from the first move.
    if (bot) this.game = undefined;
    this.start(link.get("play") || this.levels[0]?.id || "", Number(link.get("seed") ?? 1));
    if (!bot) return;
    bot.selected = true;
    this.watchBot();
  }

  close(): void {
    this.action.abort();
  }

  /** Coming back to the same level and deal finds the game as it was left. */
  private start(id: string, seed: number): void {
    const text = id === "draft" ? this.draft() : this.levels.find((one) => one.id === id)?.text;
    select("level").value = id;
    try {
      if (text === undefined) throw new Error(`there is no level named “${id}”; choose another`);
      if (this.game?.level !== text || this.game.seed !== seed) {
        this.game = this.engine.deal(text, seed);
        this.earlier = [];
      }
      setLink(byId("play-tab"), linkTo({ play: id, seed }));
      tell("play-fault");
    } catch (error) {
      this.game = undefined;
      tell("play-fault", `This cannot be played: ${messageOf(error)}`);
    }
    byId("play").classList.toggle("idle", !this.game);
    this.rest(advice);
  }

  private nextLevel(): string | undefined {
    const index = this.levels.findIndex(({ id }) => id === select("level").value);
    return index < 0 ? undefined : this.levels[index + 1]?.id;
  }

  /** Stops all motion, and shows the game as it stands. */
  private rest(message?: string): void {
    this.action.abort();
    this.action = new AbortController();
    button("bot").ariaPressed = "false";
    this.hold(undefined);
    this.show();
    if (message) byId("commentary").textContent = message;
  }

  private show(): void {
    if (!this.game) return;
    const { state, labels } = this.game;
    const over = state.status !== "playing";
    this.grid.describe(state.squares, labels);
    this.grid.mark("hinted", []);
    this.grid.stage.draw((pen) => drawSquares(pen, state.squares));
    this.scoreboard.show(state);
    button("undo-move").ariaDisabled = String(this.earlier.length === 0);
    button("hint").ariaDisabled = button("bot").ariaDisabled = String(over);
    byId("ending").hidden = !over;
    if (!over) return;
    const won = state.status === "won";
    const loss = state.moves_left > 0 ? "No swap is left" : "Out of moves";
    const spare = won ? `, with ${counted(state.moves_left, "move")} to spare` : "";
    byId("verdict").textContent = won ? "Level won" : loss;
    byId("result").textContent = `${counted(state.score, "point")}${spare}`;
    button("next-level").hidden = !won || !this.nextLevel();
    byId("commentary").textContent = `${byId("verdict").textContent}.`;
  }

  private hold(at: Position | undefined): void {
    this.held = at;
    this.grid.mark("held", at ? [at] : []);
  }

  private press(at: Position): void {
    const { held } = this;
    if (held && apart(held, at) === 1) {
      this.trySwap(held, at);
      return;
    }
    this.rest();
    if (this.game?.state.status === "playing" && !(held && apart(held, at) === 0)) this.hold(at);
  }

  private async trySwap(from: Position, to: Position): Promise<void> {
    this.rest();
    try {
      await this.move([...from, ...to]);
    } catch (error) {
      byId("commentary").textContent = `Not that swap: ${messageOf(error)}.`;
      if (reducedMotion()) return;
      const shake = { translate: ["0", "-4px", "4px", "-2px", "0"] };
      byId("play-board").animate(shake, 220);
    }
  }

  private async move(swap: Swap): Promise<void> {
    const before = this.game;
    if (!before) return;
    const after = before.swap(swap, mostEventsShown);
    this.earlier.push(before);
    this.game = after;
    button("undo-move").ariaDisabled = "false";
    this.scoreboard.showMoves(after.state.moves_left);

    const squares = structuredClone(before.state.squares);
    for (const beat of reducedMotion() ? [] : beatsOf(after.events)) {
      await animate(Math.max(duration(beat), 1), this.action.signal, (time) =>
        this.grid.stage.draw((pen) => drawBeat(pen, squares, beat, time)),
      );
      for (const event of beat) {
        applyEvent(event, squares);
        this.scoreboard.follow(event);
      }
    }
    byId("commentary").textContent = commentOn(before, after);
    this.show();
  }

  private hint(): void {
    if (!this.game?.hint) return;
    const [a, b, c, d] = this.game.hint;
    this.rest(`Try row ${a}, column ${b} with row ${c}, column ${d}.`);
    this.grid.mark("hinted", cellsOf(this.game.hint));
  }

  private undo(): void {
    if (this.earlier.length === 0) return;
    this.game = this.earlier.pop();
    this.rest("The move is taken back.");
  }

  private async watchBot(): Promise<void> {
    this.rest();
    button("bot").ariaPressed = "true";
    while (this.game?.state.status === "playing") {
      const swap = this.game.botSwap(select("play-bot").value as Bot);
      this.grid.mark("hinted", cellsOf(swap));
      await animate(botPause, this.action.signal);
      this.grid.mark("hinted", []);
      await this.move(swap);
    }
    this.rest();
  }
}

function commentOn(before: Game, { state, events }: Game): string {
  const goals = state.goals
    .filter(({ remaining }) => remaining > 0)
    .map((goal) => `${goalLook(goal).name}: ${grouped(goal.remaining)} to go.`);
  const shuffled = events.some(({ type }) => type === "shuffled");
  const news = shuffled ? ["No swap was left, so the tiles were shuffled."] : goals;
  return [`+${counted(state.score - before.state.score, "point")}.`, ...news].join(" ");
}
