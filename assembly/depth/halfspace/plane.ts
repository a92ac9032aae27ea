// Exact halfspace depth in the plane, in about O(n) a point: sort by angle only where it matters.
//
// Turn a line through the point from angle 0 to π, and follow the number of rows on its left. Passing an upper row
// lowers that number and passing a lower row raises it; the depth is the least that either side ever holds. Counts
// by sector give the number at every edge, and bound it inside every sector. Only the sectors whose bound beats the
// best edge are sorted and swept.
import { allocate, create, mark, release } from "../../core/arena";
import { roundUp } from "../../core/math";
import { runningSums } from "../../core/sort";
import { Doubles, Ints } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { isLower, orderFan, rowOf, sharesLine } from "../ties/fan";
import { Vectors } from "../ties/vectors";
import { Sectors } from "./sectors";

const ROWS_PER_SECTOR = 4;
/** More would miss the cache, and leave more rows too near an edge for single precision. */
const MOST_SECTORS = 2048;
const SKIPPED = i32.MIN_VALUE;

@unmanaged
export class Plane {
  sectors!: Sectors;
  /** Rows by slot. */
  sizes!: Ints;
  /** Rows on the left of each edge. */
  lefts!: Ints;
  /** By slot: SKIPPED, or what the skipped sectors before it have left on the left. */
  bases!: Ints;
  suspects!: Ints;
  /** Rows that do not coincide with the query. */
  apart: i32 = 0;

  /** The fewest rows in a closed half-plane that holds `query`, which is in the cloud's units. */
  fewestRows(query: Doubles): i32 {
    this.sectors.file(query);
    this.countSlots();
    const atEdges = this.countEdges();
    const suspects = atEdges > 0 ? this.findSuspects(atEdges) : 0;
    const fewest = suspects > 0 ? this.sweep(query, suspects, atEdges) : atEdges;
    return fewest + this.sectors.cloud.rows - this.apart;
  }

  private countSlots(): void {
    const rows = this.sectors.cloud.rows;
    const slots = this.sectors.slots;
    const sizes = this.sizes;
    sizes.clear(this.sectors.coincident + 1);
    let i = 0;
    for (; i + 4 <= rows; i += 4) {
      const four = slots.from(i);
      sizes[four[0]]++;
      sizes[four[1]]++;
      sizes[four[2]]++;
      sizes[four[3]]++;
    }
    for (; i < rows; i++) sizes[slots[i]]++;
    this.apart = rows - sizes[this.sectors.coincident];
  }

  /** Fills `lefts`, and returns the fewest rows on either side of an edge. */
  private countEdges(): i32 {
    const count = this.sectors.count;
    const sizes = this.sizes;
    const lefts = this.lefts;
    let change = i32x4.splat(0);
    for (let sector = 0; sector < count; sector += 4) {
      const sums = runningSums(i32x4.sub(lowersOfFour(sizes, sector), uppersOfFour(sizes, sector)));
      lefts.setLanes(sector + 1, i32x4.add(change, sums));
      change = i32x4.add(change, i32x4.shuffle(sums, sums, 3, 3, 3, 3));
    }
    // The whole turn changes the left by lowers − uppers, and it starts with the uppers.
    const uppers = (this.apart - lefts[count]) / 2;
    lefts[0] = uppers;
    const apart = i32x4.splat(this.apart);
    let fewest = apart;
    for (let edge = 1; edge <= count; edge += 4) {
      const left = i32x4.add(lefts.lanes(edge), i32x4.splat(uppers));
      lefts.setLanes(edge, left);
      fewest = i32x4.min_s(fewest, i32x4.min_s(left, i32x4.sub(apart, left)));
    }
    if (this.sectors.anyBlurred) return this.fewestAtSharpEdges();
    fewest = i32x4.min_s(fewest, i32x4.shuffle(fewest, fewest, 2, 3, 0, 1));
    return min(i32x4.extract_lane(fewest, 0), i32x4.extract_lane(fewest, 1));
  }

  private fewestAtSharpEdges(): i32 {
    let fewest = this.apart;
    for (let edge = 0; edge < this.sectors.count; edge++) {
      if (!this.sectors.blurred[edge]) fewest = min(fewest, min(this.lefts[edge], this.apart - this.lefts[edge]));
    }
    return fewest;
  }

  /** Lists the rows of the sectors that may hold a count below `best`, or have a blurred edge; returns their number. */
  private findSuspects(best: i32): i32 {
    const sectors = this.sectors;
    const sizes = this.sizes;
    const lefts = this.lefts;
    const bases = this.bases;
    const anyBlurred = sectors.anyBlurred;
    const apart = i32x4.splat(this.apart);
    let sweptChange = 0;
    let total = 0;
    for (let first = 0; first < sectors.count; first += 4) {
      const leastLeft = i32x4.sub(lefts.lanes(first), uppersOfFour(sizes, first));
      const leastRight = i32x4.sub(i32x4.sub(apart, lefts.lanes(first)), lowersOfFour(sizes, first));
      let lanes = i32x4.bitmask(i32x4.lt_s(i32x4.min_s(leastLeft, leastRight), i32x4.splat(best)));
      if (anyBlurred) {
        for (let k = 0; k < 4; k++) lanes |= i32(sectors.blurred[first + k] | sectors.blurred[first + k + 1]) << k;
      }
      bases.setLanes(2 * first, i32x4.splat(SKIPPED), 0);
      bases.setLanes(2 * first, i32x4.splat(SKIPPED), 1);
      for (; lanes != 0; lanes &= lanes - 1) {
        const sector = first + ctz(lanes);
        bases[2 * sector] = bases[2 * sector + 1] = lefts[sector] - sweptChange;
        sweptChange += sizes[2 * sector + 1] - sizes[2 * sector];
        total += sizes[2 * sector + 1] + sizes[2 * sector];
      }
    }
    bases[sectors.coincident] = SKIPPED;

    const slots = sectors.slots;
    const suspects = this.suspects;
    for (let i = 0, found = 0; found < total; i++) {
      suspects[found] = i;
      found += i32(bases[slots[i]] != SKIPPED);
    }
    return total;
  }

  /** The fewest rows on either side of a line between two suspects, or `best` if that is fewer. */
  private sweep(query: Doubles, count: i32, best: i32): i32 {
    const start = mark();
    const offsets = Vectors.create(count, 2);
    const spokes = allocate<u64>(count);
    const slots = this.sectors.slots;
    const apart = this.apart;
    this.sectors.cloud.chosenOffsets(query, this.suspects, count, offsets);
    orderFan(offsets, spokes);
    for (let i = 0, change = 0; i < count; i++) {
      const spoke = spokes[i];
      const left = this.bases[slots[this.suspects[rowOf(spoke)]]] + change;
      best = select(best, min(best, min(left, apart - left)), sharesLine(spoke));
      change += 2 * isLower(spoke) - 1;
    }
    release(start);
    return best;
  }
}

function uppersOfFour(sizes: Ints, sector: i32): v128 {
  return i32x4.shuffle(sizes.lanes(2 * sector, 0), sizes.lanes(2 * sector, 1), 0, 2, 4, 6);
}

function lowersOfFour(sizes: Ints, sector: i32): v128 {
  return i32x4.shuffle(sizes.lanes(2 * sector, 0), sizes.lanes(2 * sector, 1), 1, 3, 5, 7);
}

export function preparePlane(cloud: Cloud): Plane {
  const plane = create<Plane>();
  const count = min(roundUp(cloud.rows / ROWS_PER_SECTOR + 1, 4), MOST_SECTORS);
  plane.sectors = Sectors.create(cloud, count);
  plane.sizes = allocate<i32>(2 * count + 1);
  plane.lefts = allocate<i32>(count + 1);
  plane.bases = allocate<i32>(2 * count + 1);
  plane.suspects = allocate<i32>(cloud.rows);
  return plane;
}

export function planarHalfspaceDepths(plane: Plane, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const cloud = plane.sectors.cloud;
  const query = allocate<f64>(2);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, 2), query);
    depths[i] = f64(plane.fewestRows(query)) / f64(cloud.rows);
  }
  release(start);
}
