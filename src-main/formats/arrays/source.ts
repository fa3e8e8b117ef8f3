export interface ArraySource {
  type: 'array';
  /** Its name in a file of several arrays, which an export keeps. */
  variable?: string;
}
