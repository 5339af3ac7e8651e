import { goalLook } from "../art/pieces";
import { icon } from "../art/sprites";
import type { GameEvent, GameState } from "../tilefall";
import { byId, grouped, make } from "../ui/dom";

/** The moves left, the score and the goals. */
export class Scoreboard {
  private score = 0;
  private counters: HTMLElement[] = [];

  show({ moves_left, score, goals }: GameState): void {
    this.showMoves(moves_left);
    this.showScore(score);
    this.counters = [];
    byId("goals").replaceChildren(
      ...goals.map((goal, index) => {
        const { sprite, name } = goalLook(goal);
        const counter = make("b");
        this.counters.push(counter);
        this.showGoal(index, goal.remaining);
        return make("li", {}, icon(sprite), make("span", {}, name), counter);
      }),
    );
  }

  showMoves(left: number): void {
    byId("moves-left").textContent = grouped(left);
  }

  /** Keeps pace with an animation. */
  follow(event: GameEvent): void {
    if (event.type === "scored") this.showScore(this.score + event.value);
    if (event.type === "goal_progress") this.showGoal(event.goal, event.value);
  }

  private showScore(score: number): void {
    this.score = score;
    byId("score").textContent = grouped(score);
  }

  private showGoal(goal: number, remaining: number): void {
    const counter = this.counters[goal];
    if (!counter) return;
    counter.textContent = remaining > 0 ? grouped(remaining) : "Done";
    counter.classList.toggle("met", remaining === 0);
  }
}
