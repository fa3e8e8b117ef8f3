export type real = f32;
