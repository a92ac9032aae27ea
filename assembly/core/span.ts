/** Bulk memory instructions call out of the module, which costs more than a loop of this length. */
const SHORT = 24;

/** A bare address that reads like an array. It has no length and no bounds checks. */
@unmanaged
export class Span<T> {
  @inline
  @operator("[]")
  get(i: i32): T {
    return load<T>(this.address(i));
  }

  @inline
  @operator("[]=")
  set(i: i32, value: T): void {
    store<T>(this.address(i), value);
  }

  /** The 16 bytes from element `i` on. A constant `next` skips that many whole vectors at no cost. */
  @inline
  lanes(i: i32, next: usize = 0): v128 {
    return v128.load(this.address(i) + next * 16);
  }

  @inline
  setLanes(i: i32, value: v128, next: usize = 0): void {
    v128.store(this.address(i) + next * 16, value);
  }

  /** Element `i` in every lane. */
  @inline
  splat(i: i32): v128 {
    return v128.load_splat<T>(this.address(i));
  }

  /** The span that starts at element `i`. */
  @inline
  from(i: i32): Span<T> {
    return changetype<Span<T>>(this.address(i));
  }

  /** Row `i` of a row-major table. */
  @inline
  row(i: i32, columns: i32): Span<T> {
    return this.from(i * columns);
  }

  @inline
  swap(i: i32, j: i32): void {
    const held = this.get(i);
    this.set(i, this.get(j));
    this.set(j, held);
  }

  clear(count: i32): void {
    if (count > SHORT) memory.fill(this.address(0), 0, usize(count) << alignof<T>());
    else for (let i = 0; i < count; i++) this.set(i, isReference<T>() ? changetype<T>(0) : <T>0);
  }

  /** The two spans may overlap. */
  copy(source: Span<T>, count: i32): void {
    const bytes = usize(count) << alignof<T>();
    if (count > SHORT || this.address(0) - source.address(0) < bytes)
      memory.copy(this.address(0), source.address(0), bytes);
    else for (let i = 0; i < count; i++) this.set(i, source.get(i));
  }

  @inline
  address(i: i32): usize {
    return changetype<usize>(this) + (usize(i) << alignof<T>());
  }
}

export type Doubles = Span<f64>;
export type Floats = Span<f32>;
export type Ints = Span<i32>;
