import craneExample from "../../../examples/crane.txt?raw";
import crushExample from "../../../examples/crush.txt?raw";
import type { CaseGame } from "../tilefall";

const cascade = `4 5 3 5 5 2
3 4 5 2 3 4
2 1 1 3 5 2
2 2 2 1 1 5
2 3 3 1 1 3
`;

const fullCabinet = `board = [[0, 0, 3, 0, 0, 5, 0],
         [2, 0, 1, 4, 0, 2, 0],
         [5, 3, 6, 1, 0, 4, 6],
         [1, 4, 2, 5, 3, 6, 1],
         [6, 2, 5, 3, 4, 1, 2]]
moves = [1, 3, 2, 6, 1, 6, 4, 6]
`;

/** By name. A game opens on its first. */
export const examples: Record<CaseGame, Record<string, string>> = {
  crush: { "A cascade": cascade, "LeetCode 723": crushExample },
  crane: { "Programmers 64061": craneExample, "A full cabinet": fullCabinet },
};
