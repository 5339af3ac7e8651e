const preference = matchMedia("(prefers-reduced-motion: reduce)");

export const reducedMotion = () => preference.matches;
export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);
export const mix = (from: number, to: number, share: number) => from + (to - from) * share;
export const smooth = (time: number) => time * time * (3 - 2 * time);

/** How far `time` is through the part from `start` to `end`, from 0 to 1. */
export const phase = (time: number, start: number, end: number) =>
  clamp((time - start) / (end - start), 0, 1);

/** Gathers speed, lands, and gives one small bounce. */
export function drop(time: number): number {
  if (time < 0.8) return (time / 0.8) ** 2;
  return 1 - 0.04 * Math.sin(Math.PI * phase(time, 0.8, 1));
}

/** Calls `draw` each frame with a time from 0 to 1. It never settles once `signal` aborts. */
export function animate(
  milliseconds: number,
  signal: AbortSignal,
  draw: (time: number) => void = () => {},
): Promise<void> {
  const start = performance.now();
  return new Promise((resolve) => {
    const frame = () => {
      if (signal.aborted) return;
      const time = phase(performance.now(), start, start + milliseconds);
      draw(time);
      if (time < 1) requestAnimationFrame(frame);
      else resolve();
    };
    requestAnimationFrame(frame);
  });
}
