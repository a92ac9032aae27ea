/** One way to run a notion, a method or a function, and what may be expected of it. */
export interface Variant {
  options?: Record<string, unknown>;
  /** It inverts a scatter matrix from this estimator, and so refuses a constant or dependent column by name. */
  inverts?: "moment" | "mcd";
  /** It may refuse some other data that lie on a hyperplane. */
  mayRefuseFlatData?: boolean;
  /** It may refuse data with values that are billions of spreads from the rest. */
  mayRefuseWildValues?: boolean;
  /** A change of a column's units changes its results. */
  dependsOnUnits?: boolean;
  /** Its cost grows as a power of the rows that rises with the columns, so it suits few columns. */
  combinatorial?: boolean;
  /** A depth that is 0 outside the convex hull of the data. */
  vanishesOutsideHull?: boolean;
}

/** Variants by name. The first has the default options, and every solver has one. */
export type Variants = Record<string, Variant>;

/** The variants of all the entries of a registry, named "halfspace" and "halfspace:smoothed", with `key` set to the entry. */
export function variantsOfEach(key: string, byEntry: Record<string, Variants>): Variants {
  return Object.fromEntries(
    Object.entries(byEntry).flatMap(([entry, variants]) =>
      Object.entries(variants).map(([name, variant], i) => [
        i === 0 ? entry : `${entry}:${name}`,
        { ...variant, options: { [key]: entry, ...variant.options } },
      ]),
    ),
  );
}
