// The fields for everything in a level but its cells.
import { goalLook } from "../art/pieces";
import { icon } from "../art/sprites";
import type { Goal, LevelFile, Special } from "../tilefall";
import { byId, input, make, select } from "../ui/dom";
import { clamp } from "../ui/motion";
import { resize } from "./brushes";

type Edit = (change: (level: LevelFile) => void, amend?: boolean) => void;

const specials: Special[] = ["stripe", "bomb", "rainbow", "fish"];
const sameGoal = (a: Goal, b: Goal) => goalLook(a).name === goalLook(b).name;

/** The nearest whole number that the field allows, or what it held if it is now blank. */
export function wholeIn(field: HTMLInputElement): number {
  const number = Math.round(Number(field.value || field.defaultValue));
  return clamp(number, Number(field.min), Number(field.max));
}

function setNumber(field: HTMLInputElement, value: number): void {
  field.value = field.defaultValue = String(value);
}

/** A field for a list of numbers, where blank means the default. */
function listField(
  row: HTMLElement,
  label: string,
  placeholder: string,
  onchange: (list?: number[]) => void,
): HTMLInputElement {
  const field = make("input", { type: "text", autocomplete: "off", placeholder });
  field.onchange = () => onchange(field.value.match(/[^\s,]+/g)?.map(Number));
  row.append(make("label", {}, label, field));
  return field;
}

function goalChoices({ colors, goals }: LevelFile): Goal[] {
  const all: Goal[] = [
    { type: "jelly" },
    { type: "crates" },
    { type: "ingredients", count: 1 },
    { type: "score", points: 5000 },
    { type: "clear" },
  ];
  for (let color = 1; color <= colors; ++color) all.push({ type: "collect", color, count: 30 });
  return all.filter((choice) => !goals.some((goal) => sameGoal(goal, choice)));
}

export class Settings {
  private goalNames = "";
  private readonly supplyColumns: HTMLInputElement;
  private readonly weights: HTMLInputElement;

  constructor(private readonly edit: Edit) {
    const number = (id: string, change: (level: LevelFile, value: number) => void) => {
      input(id).onchange = () => edit((level) => change(level, wholeIn(input(id))));
    };
    number("rows", (level, rows) => resize(level, rows, level.board[0]?.length ?? 1));
    number("cols", (level, cols) => resize(level, level.board.length, cols));
    number("moves", (level, moves) => Object.assign(level, { moves }));
    number("colors", (level, colors) => {
      const { weights } = level;
      level.colors = colors;
      // A new colour is as common as the commonest.
      const weightOf = (index: number) => weights?.[index] ?? Math.max(1, ...(weights ?? []));
      level.weights &&= Array.from({ length: colors }, (_, index) => weightOf(index));
    });
    number("supply", (level, count) => {
      level.supply = { ...level.supply, count };
    });

    const lists = make("div", { className: "fields" });
    input("supply").parentElement?.after(lists);
    this.supplyColumns = listField(lists, "Their columns, from 0", "All", (columns) =>
      edit((level) => Object.assign(level, { supply: { count: 0, ...level.supply, columns } })),
    );
    this.weights = listField(lists, "Colour weights", "Equal", (weights) =>
      edit((level) => Object.assign(level, { weights })),
    );

    // Each key is saved, and a run of them is one step of undo.
    let typing = false;
    input("name").oninput = () => {
      edit((level) => Object.assign(level, { name: input("name").value }), typing);
      typing = true;
    };
    input("name").onblur = () => {
      typing = false;
    };

    byId("switches").onchange = () =>
      edit((level) => {
        level.specials = specials.filter((name) => input(`makes-${name}`).checked);
        level.refill = input("refill").checked;
      });
    select("add-goal").onchange = () =>
      edit((level) => level.goals.push(JSON.parse(select("add-goal").value)));
  }

  show(level: LevelFile): void {
    if (input("name").value !== (level.name ?? "")) input("name").value = level.name ?? "";
    setNumber(input("rows"), level.board.length);
    setNumber(input("cols"), level.board[0]?.length ?? 0);
    setNumber(input("moves"), level.moves);
    setNumber(input("colors"), level.colors);
    setNumber(input("supply"), level.supply?.count ?? 0);
    this.supplyColumns.value = level.supply?.columns?.join(", ") ?? "";
    this.weights.value = level.weights?.join(", ") ?? "";
    input("refill").checked = level.refill !== false;
    for (const name of specials) {
      const box = input(`makes-${name}`);
      const made = level.specials ?? true;
      box.checked = Array.isArray(made) ? made.includes(name) : made && box.defaultChecked;
    }
    this.showGoals(level.goals);
    select("add-goal").replaceChildren(
      make("option", { value: "" }, "Add a goal…"),
      ...goalChoices(level).map((goal) =>
        make("option", { value: JSON.stringify(goal) }, goalLook(goal).name),
      ),
    );
  }

  // Rows are made anew only when the list changes, so that a field keeps the focus.
  private showGoals(goals: Goal[]): void {
    const list = byId("goal-list");
    const names = goals.map((goal) => goalLook(goal).name).join();
    if (names !== this.goalNames) {
      list.replaceChildren(...goals.map((goal, index) => this.goalRow(goal, index)));
    }
    this.goalNames = names;
    for (const [index, goal] of goals.entries()) {
      const field = list.children[index]?.querySelector("input");
      if (field && "points" in goal) setNumber(field, goal.points);
      if (field && "count" in goal) setNumber(field, goal.count);
    }
  }

  private goalRow(goal: Goal, index: number): HTMLElement {
    const { sprite, name } = goalLook(goal);
    const row = make("li", {}, icon(sprite), make("span", {}, name));
    const key = "points" in goal ? "points" : "count" in goal ? "count" : undefined;
    if (key) {
      const field = make("input", { type: "number", min: "1", max: "2147483647", ariaLabel: name });
      field.onchange = () =>
        this.edit(({ goals }) => Object.assign(goals[index] ?? {}, { [key]: wholeIn(field) }));
      row.append(field);
    }
    const onclick = () => {
      this.edit(({ goals }) => goals.splice(index, 1));
      select("add-goal").focus();
    };
    row.append(make("button", { className: "quiet", ariaLabel: `Remove: ${name}`, onclick }, "×"));
    return row;
  }
}
