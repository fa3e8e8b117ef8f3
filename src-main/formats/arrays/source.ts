export interface ArraySource {
  type: 'array';
}
