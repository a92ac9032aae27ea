// Chooses where to cut a cone. Distance is the number of undecided hyperplanes crossed, which no change of scale alters.
import { allocate, indices } from "../../../core/arena";
import { selectByWeight } from "../../../core/select";
import { Cone } from "./cone";
import { firstMember, Vertex } from "./sides";

/** The median of about this many hyperplanes cuts as well as that of them all. */
const CANDIDATES: f64 = 8;

/** A member whose hyperplane about halves the cone's longest diagonal. */
export function chooseCut(cone: Cone): i32 {
  const list = cone.list;
  const arrangement = list.arrangement;
  const a = farthestVertex(cone, offSomeHyperplane(cone));
  const b = farthestVertex(cone, a);
  const crossed = distance(cone, a, b);
  const members = allocate<i32>(crossed);
  const places = allocate<f64>(crossed);
  const shares = allocate<f64>(crossed);
  let count = 0;
  let total = 0.0;
  let skipped = 0.0;
  for (let word = 0; word < list.words; word++) {
    for (let rest = a.crossing(b, word) & cone.undecided[word]; rest != 0; rest &= rest - 1) {
      const member = firstMember(word, rest);
      const row = list.rows[member];
      // Squared weights favour heavy vectors, whose cuts raise the bound most. Light ones stand in for one another.
      const weight = f64(arrangement.weights[row]);
      if ((skipped += weight * weight) * CANDIDATES < f64(crossed)) continue;
      members[count] = member;
      places[count] = abs(arrangement.height(a.place, row) / arrangement.height(b.place, row));
      total += shares[count++] = skipped;
      skipped = 0;
    }
  }
  const order = indices(count);
  return members[order[selectByWeight(order, count, places, shares, total / 2)]];
}

/** A vertex that some undecided hyperplane misses, and so parts from another vertex. */
function offSomeHyperplane(cone: Cone): Vertex {
  let word = 0;
  while (cone.undecided[word] == 0) word++;
  let i = 0;
  while (cone.vertices[i].side(firstMember(word, cone.undecided[word])) == 0) i++;
  return cone.vertices[i];
}

function farthestVertex(cone: Cone, from: Vertex): Vertex {
  let farthest = from;
  let most = 0;
  for (let i = 0; i < cone.count; i++) {
    const crossed = distance(cone, from, cone.vertices[i]);
    farthest = select(cone.vertices[i], farthest, crossed > most);
    most = max(most, crossed);
  }
  return farthest;
}

/** How many undecided hyperplanes pass between two vertices. */
function distance(cone: Cone, a: Vertex, b: Vertex): i32 {
  let crossed = 0;
  for (let word = 0; word < cone.list.words; word++) crossed += i32(popcnt(a.crossing(b, word) & cone.undecided[word]));
  return crossed;
}
