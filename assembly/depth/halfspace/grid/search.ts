// Branch and bound over cones of directions, in exact arithmetic.
//
// Where branch.ts halves boxes, this cuts along the vectors' own hyperplanes. A cut costs far more, but it always
// decides a vector, however many are tied with it, and it takes no notice of scale: the rows that share a code are parted
// as easily as any others.
import { create, indices, mark, release } from "../../../core/arena";
import { Doubles, Ints, Span } from "../../../core/span";
import { addScaled } from "../../../linear/vector";
import { genericNumber } from "../problem";
import { Arrangement } from "./arrangement";
import { allOrthants, Cone } from "./cone";
import { chooseCut } from "./cut";

/** Cones are ordered as if this share of their undecided weight counted: the lightest direction leaves most out. */
const LIKELY_SHARE: f64 = 0.15;
/** A cone has a bit for each facet. */
const MOST_FACETS = 64;
/** The answer of a search that met a cone with more. It is below every weight, so it ends the search. */
export const UNSOLVED = -1;

/** The least weight of the vectors in a halfspace, or at most `slack` more. Writes its direction. */
export function lightestCone(arrangement: Arrangement, slack: i32, direction: Doubles): i32 {
  const search = create<ConeSearch>();
  search.arrangement = arrangement;
  search.best = i32.MAX_VALUE;
  search.slack = slack;
  search.direction = direction;
  search.facetRows = indices(MOST_FACETS);
  search.exploreAll(allOrthants(arrangement), 1 << arrangement.size);
  return search.best;
}

function likelyWeight(cone: Cone): f64 {
  return f64(cone.sure) + LIKELY_SHARE * f64(cone.undecidedWeight);
}

@unmanaged
class ConeSearch {
  arrangement: Arrangement;
  best: i32 = 0;
  slack: i32 = 0;
  direction: Doubles;
  /** The vector of each facet of the cone being searched. */
  facetRows: Ints;

  /** Searches the cones that could hold an improvement, the likeliest first. */
  exploreAll(cones: Span<Cone>, count: i32): void {
    for (let done = 0; done < count; done++) {
      for (let k = done + 1; k < count; k++)
        if (likelyWeight(cones[k]) < likelyWeight(cones[done])) cones.swap(k, done);
      if (cones[done].sure < this.best - this.slack) this.explore(cones[done]);
    }
  }

  private explore(cone: Cone): void {
    const facet = cone.freeFacet();
    if (cone.undecidedCount == 0) this.take(cone);
    else if (facet == MOST_FACETS) this.best = UNSOLVED;
    else {
      const start = mark();
      const formerRow = this.facetRows[facet];
      cone.shortenList();
      const member = chooseCut(cone);
      this.facetRows[facet] = cone.list.rows[member];
      this.exploreAll(cone.split(member, facet, this.facetRows), 2);
      this.facetRows[facet] = formerRow;
      release(start);
    }
  }

  /** Makes a direction well inside the cone the best. Uneven shares keep it off the vectors that cancelled. */
  private take(cone: Cone): void {
    const size = this.arrangement.size;
    this.best = cone.sure;
    this.direction.clear(size);
    for (let i = 0; i < cone.count; i++) {
      this.arrangement.makeExact(cone.vertices[i].place);
      const vertex = cone.vertices[i].place.coordinates.values;
      let length = 0.0;
      for (let j = 0; j < size; j++) length += abs(vertex[j]);
      addScaled(this.direction, genericNumber(i) / length, vertex, size);
    }
  }
}
