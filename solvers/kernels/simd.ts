export const REAL: usize = sizeof<real>();
export const LANES: i32 = 16 / sizeof<real>();
export const VECTOR: usize = 16;

/** The address of an element. Unsigned, so it stays right above 2 GiB. */
export function at(base: usize, index: i32): usize {
  return base + <usize>index * REAL;
}

export function get(base: usize, index: i32): real {
  return load<real>(at(base, index));
}

export function set(base: usize, index: i32, value: real): void {
  store<real>(at(base, index), value);
}

export function getIndex(base: usize, index: i32): i32 {
  return load<i32>(base + <usize>index * 4);
}

export function splat(value: real): v128 {
  return v128.splat<real>(value);
}

export function add(a: v128, b: v128): v128 {
  return v128.add<real>(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return v128.sub<real>(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return v128.mul<real>(a, b);
}

/** a·b + c */
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return v128.relaxed_madd<real>(a, b, c);
}

/** c − a·b */
export function mulSub(a: v128, b: v128, c: v128): v128 {
  return v128.relaxed_nmadd<real>(a, b, c);
}

export function sumLanes(v: v128): real {
  if (sizeof<real>() === 8) return <real>(f64x2.extract_lane(v, 0) + f64x2.extract_lane(v, 1));
  const low = f32x4.extract_lane(v, 0) + f32x4.extract_lane(v, 1);
  return <real>(low + (f32x4.extract_lane(v, 2) + f32x4.extract_lane(v, 3)));
}

/** target = alpha·source + beta·target; a beta of 0 ignores whatever the target held. */
export function blend(target: usize, source: usize, count: i32, alpha: real, beta: real): void {
  for (let j = 0; j < count; j++) {
    const scaled = alpha * get(source, j);
    set(target, j, beta === 0 ? scaled : scaled + beta * get(target, j));
  }
}

export function copyRun(target: usize, source: usize, count: i32): void {
  let j = 0;
  for (; j + LANES <= count; j += LANES) v128.store(at(target, j), v128.load(at(source, j)));
  for (; j < count; j++) set(target, j, get(source, j));
}

/** It may also scale the rest of the last vector. */
export function scaleRun(target: usize, count: i32, factor: real): void {
  for (let j = 0; j < count; j += LANES)
    v128.store(at(target, j), mul(splat(factor), v128.load(at(target, j))));
}

/** target += factor·source, up to the end of the last vector. */
export function addRun(target: usize, source: usize, count: i32, factor: real): void {
  for (let j = 0; j < count; j += LANES) {
    v128.store(at(target, j), mulAdd(splat(factor), v128.load(at(source, j)), v128.load(at(target, j))));
  }
}

export function setIndex(base: usize, index: i32, value: i32): void {
  store<i32>(base + <usize>index * 4, value);
}
