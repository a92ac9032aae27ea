// x ↦ factors · (x − center), with one factor for each column or a whole d × d matrix.
import { create } from "../core/arena";
import { Doubles } from "../core/span";
import { Affine, mapPoints, prepareAffine } from "./affine";
import { scaleColumns } from "./columns";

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
  const mixing = scaling.mixing;
  if (mixing) mapPoints(mixing, points, count, out);
  else scaleColumns(points, count, scaling.columns, scaling.center, scaling.factors, out, Infinity);
}
