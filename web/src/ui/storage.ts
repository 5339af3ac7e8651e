// A browser may refuse storage altogether, or run out of it.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`tilefall.${key}`);
  } catch {
    return null;
  }
}

/** Returns whether the value was kept. */
export function remember(key: string, value: string): boolean {
  try {
    localStorage.setItem(`tilefall.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
