import { Bridge, compile, TilefallError } from "./bridge";
import { Game } from "./game";
import type * as T from "./types";

/** Starts an engine, from a module that `compile` gave if there is one. */
export async function load(module?: WebAssembly.Module): Promise<Engine> {
  return new Engine(await Bridge.open(module ?? (await compile())));
}

/** Every call is synchronous, and throws a `TilefallError` for bad input. */
export class Engine {
  constructor(private readonly bridge: Bridge) {}

  /** Settles a Crush board. The argument is untouched. */
  crush(board: T.Board, { minRun = 3, lines = "both" }: T.CrushOptions = {}): T.CrushResult {
    const { shape, bytes } = pack(board);
    const { value, payload } = this.bridge.call<Omit<T.CrushResult, "board">>(
      "crush",
      { ...shape, minRun, lines },
      bytes,
    );
    const cells = new Int32Array(payload.buffer, payload.byteOffset, payload.length / 4);
    let next = 0;
    return { board: board.map((row) => row.map(() => cells[next++] as number)), ...value };
  }

  /** The number of dolls that burst. Moves name columns from 1. */
  crane(board: T.Board, moves: number[]): number {
    const { shape, bytes } = pack(board, moves);
    return this.ask("crane", shape, bytes);
  }

  bestCranePlan(
    board: T.Board,
    options: { maxMoves?: number; seconds?: number } = {},
  ): T.CranePlan {
    const { shape, bytes } = pack(board);
    const { maxMoves, seconds = 5 } = options;
    return this.ask("crane_plan", { ...shape, maxMoves, seconds }, bytes);
  }

  /** Every case in a text, in any spelling that the command reads. */
  readCases(game: T.CaseGame, text: string): T.Case[] {
    return this.ask("read_cases", { game }, text);
  }

  /** The answer and the steps of one case in a text: number `index`, from 0, or the last. */
  study<Name extends T.CaseGame>(
    game: Name,
    text: string,
    { index = 0, minRun = 3, lines = "both" }: T.CrushOptions & { index?: number } = {},
  ): T.Study<T.Traces[Name]> {
    const args = { game, index, minRun, lines };
    const study = this.ask<T.Study<T.Traces[Name]>>("study", args, text);
    if (study.answer === undefined) this.refuseBadMoves(text);
    return study;
  }

  /** The shipped levels, easiest first, and then the puzzles. */
  levels(): T.BuiltinLevel[] {
    return this.ask("levels", {});
  }

  /** Throws only if the format is wrong, so that an editor can open unfinished work. */
  inspect(level: T.Level | Uint8Array, source = "level"): T.Inspection {
    return this.ask("inspect", { source }, level instanceof Uint8Array ? level : textOf(level));
  }

  deal(level: T.Level, seed = 0): Game {
    return Game.deal(this.bridge, textOf(level), safeSeed(seed));
  }

  playtest(level: T.Level, options: T.PlaytestOptions = {}): T.Report {
    const { after, plays = 1000 } = options;
    return this.ask("playtest", {
      level: textOf(level),
      plays,
      bot: options.bot ?? after?.bot ?? "greedy",
      seed: safeSeed(options.seed ?? after?.seed ?? 1),
      maxMoves: options.maxMoves ?? after?.max_moves ?? 0,
      after: after && JSON.stringify(after),
    });
  }

  /** The move budget at which the bot wins nearest to `target`, a rate from 0 to 1. */
  tune(level: T.Level, target: number, options: T.Sampling = {}): T.Tuning {
    const { bot = "greedy", plays = 2000, seed = 1 } = options;
    return this.ask("tune", { level: textOf(level), target, bot, plays, seed: safeSeed(seed) });
  }

  /** One number that sums up seeded play. Two builds that agree on it play alike. */
  signature(levels: T.Level[] = this.levels().map((level) => level.text)): bigint {
    return BigInt(this.ask<string>("signature", { levels: levels.map(textOf) }));
  }

  // To let a crane board come alone, the reader drops moves that it cannot use. Those are a mistake.
  private refuseBadMoves(text: string): void {
    try {
      this.readCases("crane", text);
    } catch (error) {
      if (!(error instanceof TilefallError && error.message.includes("has no moves"))) throw error;
    }
  }

  private ask<Value>(call: string, args: object, payload?: string | Uint8Array): Value {
    return this.bridge.call<Value>(call, args, payload).value;
  }
}

function textOf(level: T.Level): string {
  return typeof level === "string" ? level : JSON.stringify(level);
}

// A larger one has been rounded, and would quietly give another game than the command's.
function safeSeed(seed: number): number {
  if (Number.isSafeInteger(seed) && seed >= 0) return seed;
  throw new TilefallError(`a seed is a whole number from 0 to 2^53 - 1, not ${seed}`);
}

// The cells, row by row, and then the moves.
function pack(board: T.Board, moves: number[] = []) {
  const shape = { rows: board.length, cols: board[0]?.length ?? 0 };
  const uneven = board.findIndex((row) => row.length !== shape.cols);
  if (uneven >= 0) throw new TilefallError(`row ${uneven} differs in length from row 0`);
  const numbers = new Int32Array(shape.rows * shape.cols + moves.length);
  let next = 0;
  for (const list of [...board, moves]) {
    for (const number of list) {
      // A typed array would round or wrap it.
      if ((number | 0) !== number) throw new TilefallError(`${number} is not a 32-bit integer`);
      numbers[next++] = number;
    }
  }
  return { shape, bytes: new Uint8Array(numbers.buffer) };
}
