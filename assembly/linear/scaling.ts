// x ↦ factors · (x − center), with one factor for each column or a whole d × d matrix.
import { create } from "../core/arena";
import { Doubles } from "../core/span";
import { Affine, mapPoints, prepareAffine } from "./affine";

@unmanaged
export class Scaling {
  columns: i32 = 0;
  center: Doubles;
  factors: Doubles;
  mixing: Affine | null = null;
}

export function prepareScaling(center: Doubles, factors: Doubles, columns: i32, mixes: bool): Scaling {
  const scaling = create<Scaling>();
  scaling.columns = columns;
  scaling.center = center;
  scaling.factors = factors;
  if (mixes) scaling.mixing = prepareAffine(center, factors, columns, columns);
  return scaling;
}

/** `out` may be `points`. */
export function scalePoints(scaling: Scaling, points: Doubles, count: i32, out: Doubles): void {
  const columns = scaling.columns;
  const center = scaling.center;
  const factors = scaling.factors;
  const mixing = scaling.mixing;
  if (mixing) {
    mapPoints(mixing, points, count, out);
    return;
  }
  for (let cell = 0; cell < count * columns; cell += columns) {
    for (let j = 0; j < columns; j++) out[cell + j] = (points[cell + j] - center[j]) * factors[j];
  }
}
