export type real = f64;
