// Levels that people have typed in several ways: "clay", "Clay" and "CLAY." are one.
import type { CategoryColumn } from "./column.js";

/** The same for spellings that differ only in letter case or width, inner spaces or a full stop. */
export const spellingKey = (level: string): string =>
  level.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");

/** In short codes and in mixed ones, such as the genotypes Aa and AaBb, the case of a letter is the meaning. */
const isWords = (level: string): boolean => /\p{L}{3}/u.test(level) && !/\p{Ll}\p{Lu}/u.test(level);

/** More levels than this, and new ones in most rows, are ids or notes. Comparing them would be most of a fit's time. */
const MOST_TYPED_LEVELS = 1000;

/** Gives all the spellings of a word the commonest one. */
export function mergeSpellings(column: CategoryColumn): CategoryColumn {
  const { levels, codes } = column;
  if (levels.length > Math.max(MOST_TYPED_LEVELS, codes.length / 2)) return column;
  const keys = levels.map(spellingKey);
  if (new Set(keys).size === levels.length) return column;
  const sizes = new Int32Array(levels.length);
  for (const code of codes) if (code >= 0) sizes[code]++;
  const distinct = new Set(keys.filter((_, l) => !isWords(levels[l])));
  const commonestFirst = [...levels.keys()].sort((a, b) => sizes[b] - sizes[a] || (levels[a] < levels[b] ? -1 : 1));
  const places = new Map<string, number>();
  const merged: string[] = [];
  const placeOf = new Int32Array(levels.length);
  for (const l of commonestFirst) {
    if (distinct.has(keys[l]) || !places.has(keys[l])) places.set(keys[l], merged.push(levels[l]) - 1);
    placeOf[l] = places.get(keys[l])!;
  }
  return { ...column, levels: merged, codes: codes.map((code) => (code < 0 ? code : placeOf[code])) };
}
